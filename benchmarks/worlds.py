"""The other rule families beside Life and bgolly, on a soup, and a thousand runs of an experiment."""

from statistics import median
from time import perf_counter

from lifeedu.core.rule import LIFE, Model, Rule
from lifeedu.core.topology import Topology
from lifeedu.core.work import finish
from lifeedu.labs.experiments.plan import Plan
from lifeedu.labs.experiments.running import Results
from lifeedu.labs.experiments.setup import Setup
from lifeedu.life.proof import golly
from lifeedu.life.speed import benchmark

BOARD = Topology(2048, 2048, "torus")
RULES = "B36/S23", "B3678/S34678", "B35678/S5678", "B1357/S02468", "B3/S2-i34q", "W30", "345/2/4", "WireWorld"
MODELS = "forest-fire", "forest-fire/spread=0.8", "epidemic"
BESIDE_GOLLY = {"B3/S2-i34q": BOARD, "345/2/4": Topology(1024, 1024, "torus")}
TRIALS = 5


def rate(rule):
    board = BOARD.reshaped(edges="dead") if isinstance(rule, Model) else BOARD
    return finish(benchmark.timing("cpu", board, rule, threads=1)).rate()


life = rate(LIFE)
print(f"Life, on one thread: {life / 1e9:.3g} G cells/s")
for text in (*RULES, *MODELS):
    ours = rate(Rule.parse(text))
    words = f"{text}: {ours / 1e9:.3g} G, {ours / life:.2f} of Life"
    if text in BESIDE_GOLLY and golly.installed():
        theirs = benchmark.measure_golly(BESIDE_GOLLY[text], Rule.parse(text))
        words += f", {ours / theirs.rate():.3g}× {theirs.engine}'s {theirs.rate() / 1e9:.3g} G"
    print(words)

times = []
for seed in range(TRIALS):
    started = perf_counter()
    finish(Results(Plan(Setup.usual(LIFE, 1000), "soup", (0.2, 0.3, 0.4, 0.5), 250, seed)).gather("cpu"))
    times.append(perf_counter() - started)
print(f"1,000 runs of 100×100 for 1,000 generations: {median(times):.2f} s")
