"""The race: a close-up of each engine's board, the track that they run along, and the verdict."""

from collections.abc import Sequence
from functools import partial
from math import ceil

from lifeedu import system
from lifeedu.core.words import counted
from lifeedu.core.work import Work
from lifeedu.life.speed.ladder import Rung
from lifeedu.life.speed.race import Race
from lifeedu.screens.frame.shell import Shell
from lifeedu.screens.race.charts import engine_colour
from lifeedu.screens.race.close_ups import CloseUps
from lifeedu.screens.race.lineup import Lineup, side_for
from lifeedu.screens.race.runner import Runner, widest
from lifeedu.screens.race.trial import ContestStage, Finding
from lifeedu.screens.race.verdict import as_subject, reason, verdict
from lifeedu.system.abilities import Ability
from lifeedu.ui.area import GAP, Area, Space
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import SMALL
from lifeedu.ui.widgets import Kind, button

_LONGEST_TURN = 2  # Seconds for one engine.
_LONGEST_RACE = 8  # Seconds for them all.
_LANE_SHARE, _LOWEST_LANE, _TALLEST_LANE = 0.11, 40, 80  # Of the height; and in layout units.
_LOWEST_CARD = 90
_LOW_AND_WIDE = 3.2  # From this shape on, the track goes beside the boards.
_GUESS_WIDTH = 124
_WHOLE_FROM = 100  # Generations a second.


class Track:
    """The contest in which engines race from the same board, and the user can guess the winner."""

    has_size = True
    shape = 1.7

    def __init__(self, lineup: Lineup) -> None:
        self._lineup = lineup
        self.race: Race | None = None
        self.guess: Rung | None = None
        self.close_ups = CloseUps(lineup.shell, lineup.side)

    def forget(self) -> None:
        if self.race:
            self.race.close()
        self.race = None
        self.close_ups.close()
        self.close_ups = CloseUps(self._lineup.shell, self._lineup.side)

    def measure(self) -> Work[None]:
        rungs = self._lineup.rungs
        seconds = min(_LONGEST_TURN, _LONGEST_RACE / max(len(rungs), 1))
        self.race = Race(self._lineup.side, rungs, seconds, self.close_ups.clearing)
        return self.race.run(self._lineup.settle)

    def hurry(self) -> None:
        if self.race:
            self.race.hurry()

    def tick(self, seconds: float) -> bool:
        self.close_ups.follow(self._shares)
        return self.close_ups.tick(seconds)

    @property
    def facts(self) -> tuple[int | str, ...]:
        """The winner's chip and its engine."""
        if self.race is None or self.race.compared_at is None:
            return ()
        return (winner.chip, winner.engine) if (winner := self._winner) else ("nobody",)

    def finding(self, ui: Ui, running: bool) -> Finding:
        lineup, race = self._lineup, self.race
        if race and race.compared_at is not None:
            return self._verdict(ui, race)
        size = f"{lineup.side}×{lineup.side} cells"
        detail = lineup.words_before()
        if running and race:
            return Finding(f"A close-up of {size}, in slow motion", detail, ui.theme.muted)
        headline = "Getting ready…" if running else f"The same start, on a board of {size}"
        return Finding(headline, detail, ui.theme.muted)

    def draw(self, ui: Ui, area: Area, running: bool) -> None:
        rungs = self._lineup.rungs
        runners = {rung: self._runner(ui, rung, number) for number, rung in enumerate(rungs)}
        longest = widest(ui, (runner.name for runner in runners.values()))
        cards, lanes = _divide(ui, area, len(runners))
        for (rung, runner), card in zip(runners.items(), cards, strict=False):
            self.close_ups.draw(ui, runner.draw_card(ui, card, longest), rung)
        for (rung, runner), lane in zip(runners.items(), lanes, strict=True):
            row = Space(lane)
            if self._lineup.can_choose:
                self._draw_guess(ui, row.right(_GUESS_WIDTH), rung, running)
            runner.draw_lane(ui, row.rest, longest)

    @property
    def _shares(self) -> dict[Rung, float]:
        """How much of the track each lane has run. The fastest reaches the end as the race does."""
        race = self.race
        if not (race and race.lanes and (best := race.ranking[0].rate)):
            return {}
        return {rung: race.progress * (lane.rate / best) for rung, lane in race.lanes.items()}

    @property
    def _winner(self) -> Rung | None:
        race = self.race
        return race.leader.rung if race and race.compared_at is not None and race.leader else None

    def _runner(self, ui: Ui, rung: Rung, number: int) -> Runner:
        score = self.race.excuses.get(rung, "") if self.race else ""
        if self.race and rung in self.race.lanes:
            lane = self.race.lanes[rung]
            score = counted(lane.generation, "generation")
            # One lane may have had a turn more, so only their speeds agree with the verdict.
            if self.race.compared_at is not None:
                rate = f"{lane.rate:,.0f}" if lane.rate >= _WHOLE_FROM else f"{lane.rate:.3g}"
                score = f"{rate} a second" if ui.is_handheld else f"{rate} generations a second"
        icon = "bolt" if rung.on_gpu else "chip"
        name, colour = self._lineup.name_of(rung), engine_colour(ui, number)
        return Runner(name, icon, colour, self._shares.get(rung, 0), score, rung == self._winner)

    def _verdict(self, ui: Ui, race: Race) -> Finding:
        lineup = self._lineup
        first, *others = race.ranking
        name = lineup.name_of(first.rung)
        if not others:
            return Finding(f"{as_subject(name)} ran alone.", lineup.hardware_words(), ui.theme.muted, True)
        headline = "Nobody won here: the best speeds were almost the same."
        if self._winner:
            why = reason(first.rung, others[0].rung, lineup.side, lineup.has_real_card)
            headline = verdict(name, first.rate / others[0].rate, why)
            if len(others) > 1:
                headline = headline.replace("as fast,", "as fast as the next,")
        if race.differing:
            warning = f"But {race.differing:,} cells differ! An engine is wrong on this computer."
            if system.has(Ability.FOLDERS):
                warning += " Please run lifeedu verify."
            return Finding(headline, warning, ui.theme.bad, is_result=True)
        detail = f"We also ran each one to generation {race.compared_at:,}: every cell is the same."
        if self._winner and self.guess in lineup.rungs:
            detail += f" Your guess {'won' if self.guess == self._winner else 'did not win'}."
        if lineup.is_short_of_engines:
            detail += f" {lineup.hardware_words()}"
        return Finding(headline, detail, ui.theme.good, is_result=True)

    def _draw_guess(self, ui: Ui, area: Area, rung: Rung, running: bool) -> None:
        kind: Kind = "primary" if self.guess == rung else "plain"
        label = "My guess" if self.guess == rung else "Guess"
        pick = None if running else partial(self._pick, rung)
        button(ui, area, label, pick, kind=kind, id=f"guess/{rung.label}", style=SMALL)

    def _pick(self, rung: Rung) -> None:
        self.guess = rung
        self.forget()


def _divide(ui: Ui, area: Area, count: int) -> tuple[list[Area], list[Area]]:
    """Divide an area into cards for the boards, and lanes. With no room for both, there are no cards."""
    space = Space(area, gap=12)
    lane = min(max(area.height * _LANE_SHARE, ui.target(_LOWEST_LANE)), _TALLEST_LANE)
    if area.width > _LOW_AND_WIDE * area.height:
        track = space.right(area.width * 0.55).middle(height=count * (_TALLEST_LANE + GAP))
    else:
        track = space.bottom(min(count * (lane + GAP) - GAP, area.height))
    grids = [
        [place for row in space.rest.rows(ceil(count / across)) for place in row.columns(across, 12)]
        for across in range(1, count + 1)
    ]
    cards = max(grids, key=lambda places: min(places[0].width, places[0].height - SMALL.line))
    return cards if cards[0].height >= _LOWEST_CARD else [], track.rows(count, min(GAP, track.height / 24))


class RaceStage(ContestStage):
    def __init__(
        self, shell: Shell, side: int | None = None, labels: Sequence[str] = (), can_choose: bool = True
    ) -> None:
        super().__init__(Track, shell, side or side_for(shell), labels, can_choose)
