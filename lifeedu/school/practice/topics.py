"""This table lists every topic, under the name by which a lesson asks for it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from lifeedu.school.judging.dice import Dice
from lifeedu.school.practice import chaos, machines, models, rules, speed, tapes, worlds, zoo
from lifeedu.school.practice.problems import PaperProblem, ScreenProblem


@dataclass(frozen=True)
class Topic:
    """A topic has a function that deals it for the screen, or one that deals it for paper, or both."""

    screen: Callable[[Dice], ScreenProblem] | None = None  # For a lesson's `practice` and `fresh`.
    paper: Callable[[Dice], PaperProblem] | None = None  # For its `worksheet`.


TABLE = {
    # The rules
    "neighbours": Topic(screen=rules.neighbours, paper=rules.neighbours_on_paper),
    "around": Topic(screen=rules.around),
    "fate": Topic(screen=rules.fate),
    "births": Topic(screen=rules.births),
    "deaths": Topic(screen=rules.deaths),
    "colours": Topic(screen=rules.colours),
    "next-population": Topic(screen=rules.next_population),
    "paint": Topic(screen=rules.paint),
    "fates": Topic(paper=rules.fates_on_paper),
    "next": Topic(paper=rules.next_generation_on_paper),
    "next-two": Topic(paper=rules.two_generations_on_paper),
    # The zoo
    "still-life": Topic(screen=zoo.still_life),
    "period": Topic(screen=zoo.period),
    "two-clocks": Topic(screen=zoo.two_clocks),
    "ship-period": Topic(screen=zoo.ship_period),
    "glider-ahead": Topic(screen=zoo.glider_ahead),
    "distance": Topic(screen=zoo.distance),
    "ship-speed": Topic(screen=zoo.ship_speed),
    "settling": Topic(screen=zoo.settling),
    "gun-count": Topic(screen=zoo.gun_count),
    "still-lifes": Topic(paper=zoo.still_lifes_on_paper),
    "oscillator": Topic(paper=zoo.oscillator_on_paper),
    "glider": Topic(paper=zoo.glider_on_paper),
    "gun": Topic(paper=zoo.gun_on_paper),
    # Other edges and other rules
    "torus-neighbours": Topic(
        screen=worlds.torus_neighbours, paper=partial(worlds.neighbours_on_paper, edges="torus")
    ),
    "mobius-neighbours": Topic(
        screen=worlds.mobius_neighbours, paper=partial(worlds.neighbours_on_paper, edges="mobius")
    ),
    "torus-lap": Topic(screen=worlds.torus_lap),
    "mobius-lap": Topic(screen=worlds.mobius_lap),
    "rule-fate": Topic(screen=worlds.rule_fate),
    "rule-choice": Topic(screen=worlds.rule_choice),
    "rule-births": Topic(screen=worlds.rule_births),
    "rule-deaths": Topic(screen=worlds.rule_deaths),
    "torus": Topic(paper=partial(worlds.across_edges_on_paper, edges="torus")),
    "mobius": Topic(paper=partial(worlds.across_edges_on_paper, edges="mobius")),
    "other-rule": Topic(paper=worlds.other_rule_on_paper),
    # Chaos
    "damage": Topic(screen=chaos.damage),
    "light-cone": Topic(screen=chaos.light_cone),
    "parent": Topic(screen=chaos.parent),
    "twins": Topic(paper=chaos.twins_on_paper),
    "parents": Topic(paper=chaos.parents_on_paper),
    # Machines
    "gate-output": Topic(screen=machines.gate_output),
    "lock": Topic(screen=machines.lock),
    "program": Topic(screen=machines.program),
    "halving": Topic(screen=machines.halving),
    "binary": Topic(screen=machines.binary),
    "truth-table": Topic(paper=machines.truth_table_on_paper),
    "binary-sums": Topic(paper=machines.binary_sums_on_paper),
    # Tapes
    "tape-read": Topic(screen=tapes.tape_read),
    "tape": Topic(paper=tapes.tape_on_paper),
    # Speed
    "leaps": Topic(screen=speed.leaps, paper=speed.leaps_on_paper),
    "squares": Topic(screen=speed.different_squares),
    "bits": Topic(screen=speed.bits),
    "fair-race": Topic(screen=speed.fair_race),
    "speed": Topic(paper=speed.speed_on_paper),
    # Models and experiments
    "next-row": Topic(screen=models.next_row),
    "fire-reach": Topic(screen=models.fire_reach),
    "at-risk": Topic(screen=models.at_risk),
    "mean-population": Topic(screen=models.mean_population),
    "read-a-chart": Topic(screen=models.read_a_chart),
}
