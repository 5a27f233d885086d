"""What is kept of the code lab: the pupil's code, what it did when it last ran, and their best speeds."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field

from lifeedu.coding.language import Language, Method, language_of
from lifeedu.coding.report import Report
from lifeedu.core import limits
from lifeedu.storage.record import Record

FILE = "code.json"
_LONGEST_WORDS = 600

Code = Annotated[str, Field(max_length=limits.CODE_LENGTH)]
Rate = Annotated[float, Field(ge=1, le=1e18)]  # Cell updates a second.


class Result(BaseModel):
    """As the pupil's own machine reported it. Nothing runs the code again to see if it is true."""

    model_config = ConfigDict(frozen=True)

    correct: bool
    mistake: Annotated[str, Field(max_length=40)] = ""
    words: Annotated[str, Field(max_length=_LONGEST_WORDS)] = ""
    rate: Rate | None = None

    @classmethod
    def of(cls, report: Report, rate: float | None = None) -> Self:
        mistake = "error" if report.error else report.mistake or ""
        words = report.words[:_LONGEST_WORDS].encode(errors="replace").decode()
        return cls(correct=report.is_correct, mistake=mistake, words=words, rate=rate)


class Work(BaseModel):
    """As it goes into a hand-in."""

    text: Code
    result: Result | None = None  # Of this very text.


class Page(Work):
    language: Language
    file: str = ""  # That it was opened from, or saved as,
    in_file: Code = ""  # and what that held when it was last looked at.
    earlier: Code = ""  # What Start again or a reload last replaced, for Undo in a later run of the app.


class KeptCode(Record):
    format: Literal[1] = 1
    chosen: str = Language.PYTHON
    opened: str = ""  # The page of the third tab.
    pages: dict[str, Page] = Field(default_factory=dict)  # By its language, or else by its file.
    bests: dict[str, Rate] = Field(default_factory=dict)  # By `Method`.
    best_code: dict[str, Code] = Field(default_factory=dict)  # That reached each of them.

    @classmethod
    def holding(cls, work: Mapping[str, Work]) -> Self:
        """From what `own_work` gave. A file's code takes its language's tab, if that is free."""
        kept = cls()
        fastest = {f"fastest with {method}": method for method in Method}
        tabs = {language.label: language for language in Language}
        for name, each in work.items():
            if name in fastest:
                if each.result and each.result.rate:
                    kept = kept.with_best(fastest[name], each.result.rate, each.text)
                continue
            language = tabs.get(name) or language_of(Path(name)) or Language.PYTHON
            if name in tabs or language.label not in work:
                kept.pages[language] = Page(text=each.text, result=each.result, language=language)
        return kept

    def with_best(self, method: Method, rate: float, text: str) -> Self:
        if rate <= self.bests.get(method, 0):  # Another copy of the app did better.
            return self
        changes = {"bests": self.bests | {method: rate}, "best_code": self.best_code | {method: text}}
        return self.model_copy(update=changes)

    def own_work(self) -> dict[str, Work]:
        """The tabs that the pupil has changed, and their fastest code. No folder's name goes with it."""
        work = {}
        for key, page in self.pages.items():
            if key in (*Language, self.opened) and page.text.strip() and page.text != page.language.starter:
                name = (
                    key.replace("\\", "/").rpartition("/")[2] if key == self.opened else page.language.label
                )
                work[name] = Work(text=page.text, result=page.result)
        for method in Method:
            text = self.best_code.get(method)
            if text and all(text != other.text for other in work.values()):
                result = Result(correct=True, rate=self.bests.get(method))
                work[f"fastest with {method}"] = Work(text=text, result=result)
        return work
