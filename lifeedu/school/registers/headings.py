"""This is the vocabulary of registers: what a column's heading says that it holds."""

import re
import unicodedata
from enum import Enum, auto


class Holds(Enum):
    """What a column holds, to judge by its heading."""

    FAMILY_FIRST = auto()  # "Surname Forename"
    FULL_NAME = auto()
    GIVEN = auto()
    PARTICLE = auto()  # Dutch schools keep "van der" in a column of its own.
    FAMILY = auto()
    NAME = auto()  # The whole name or, beside a column for one half, the other half.
    PUPIL = auto()  # The whole name or a number.
    ID = auto()
    ROLE = auto()
    ADULT = auto()  # Something of a parent's or a teacher's.
    UNKNOWN = auto()


def _plain(text: str) -> str:
    letters = unicodedata.normalize("NFD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _any_of(words: str) -> str:
    return f"(?:{'|'.join(_plain(words).split())})"


# A heading is matched by its letters alone. No word here may be a common name too, such as Adi or Ime.
_PUPIL = _any_of(
    "pupils? students? learners? child participants? élèves? étudiante?s? schüler(in|innen)? alumn[oa]s? "
    "estudiantes? alun[oa]s? estudantes? alunn[oai] studente leerling(en)? uczeń ученик"
)
_WHOSE = f"(?:{_PUPIL}s?|preferred|legal)*"
_GIVEN = _any_of(
    "first(names?)? forenames? givennames? vorname rufname prénoms? voornaam roepnaam förnamn fornavn "
    "primeironome nomepróprio imię imiona křestníjméno ad\u0131 όνομα"
)
_FAMILY = _any_of(
    "last(names?)? surnames? familyname nachname familienname nomdefamille sobrenome apelido cognome "
    "(primer|segundo)?apellidos?([pm]aterno)? achternaam efternamn e[ft]ternavn nazwisko příjmení "
    "soyad[\u0131i]? фамилия прізвище επώνυμο"
)
_NAME = _any_of("names? noms? nombres? nomes? naam namn navn jméno имя")
_FULL_NAME = _any_of(
    "(full|display)name nomcomplet nombrecompleto nomecompleto vollständigername volledigenaam "
    "ad[\u0131i]?soyad[\u0131i]? фио 姓名 氏名 이름"
)
_AND = _any_of("and et und y e en i")
# The first that fits is taken: "Last name" is one half, and not "Last" and then "Name".
_PATTERNS = {
    Holds.GIVEN: f"{_WHOSE}({_GIVEN}|namefirst)",
    Holds.PARTICLE: "tussenvoegsels?|voorvoegsels?",
    Holds.FAMILY: f"{_WHOSE}({_FAMILY}|namelast)",
    Holds.FAMILY_FIRST: f"{_WHOSE}((name)?{_FAMILY}{_AND}?({_GIVEN}|{_NAME})|{_NAME}{_AND}?{_GIVEN})",
    Holds.FULL_NAME: f"{_WHOSE}({_FULL_NAME}|(name)?({_GIVEN}|{_NAME}){_AND}?({_FAMILY}|nom))",
    Holds.NAME: f"{_WHOSE}{_NAME}|{_NAME}(of|ofthe|del?|do){_PUPIL}",
    Holds.PUPIL: _PUPIL,
    Holds.ID: f"({_PUPIL}|sis|user|login|orgdefined)*id(number)?|({_PUPIL}|admission)(number|no)|"
    + _any_of("username identifier upn uln adno matricula matrikelnummer leerlingnummer"),
    Holds.ROLE: "roles?",
    Holds.ADULT: ".*(parent|guardian|contact|teacher|tutor).*",
}
_HEADINGS = {kind: re.compile(pattern) for kind, pattern in _PATTERNS.items()}
_LONGEST = 60
HEADINGS_WITHIN = 30  # Rows. A register may start with its title and date.
NAME_KINDS = Holds.FAMILY_FIRST, Holds.FULL_NAME, Holds.GIVEN, Holds.FAMILY, Holds.NAME, Holds.PUPIL


def holds(heading: str) -> Holds:
    """Say what a column holds, to judge by its heading.

    >>> [holds(heading).name for heading in ("Prénom", "LAST_NAME", "Student #", "House")]
    ['GIVEN', 'FAMILY', 'ID', 'UNKNOWN']
    """
    letters = "".join(filter(str.isalpha, _plain(heading[:_LONGEST].replace("#", "number"))))
    return next((kind for kind, known in _HEADINGS.items() if known.fullmatch(letters)), Holds.UNKNOWN)
