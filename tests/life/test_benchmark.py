import json

import pytest
from PIL import Image

from lifeedu.cli import main
from lifeedu.core.topology import Topology
from lifeedu.life.speed import benchmark
from lifeedu.life.speed.benchmark import Measurement


def measured(engine, side, seconds):
    return Measurement(engine, "", Topology(side, side, "torus"), 1, (seconds,))


@pytest.mark.parametrize(
    ("gpu_seconds", "side", "words"),
    [
        ((9, 2, 0.5, 0.1), 128, "from 128×128"),
        ((9, 0.5, 2, 0.1), 256, "from 256×256"),
        ((9, 9, 9, 9), None, "the CPU wins at every size"),
        ((0.5, 0.5, 0.5, 0.5), None, "the GPU wins at every size"),
        ((9, 0.5, 0.5, 9), None, "No lasting crossover"),
    ],
)
def test_the_crossover(gpu_seconds, side, words):
    sides = (32, 64, 128, 256)
    results = [*map(measured, ["gpu"] * 4, sides, gpu_seconds), *(measured("cpu", side, 1) for side in sides)]
    found = benchmark.crossover(results)
    assert found[0] == side and words in found[1]


@pytest.mark.slow
def test_bench_gives_json_and_a_plot(tmp_path, capsys):
    plot = tmp_path / "speed.png"
    assert (
        main(["bench", "--engine", "numpy", "--size", "32", "--size", "64", "--json", "--plot", str(plot)])
        == 0
    )
    assert [row["size"] for row in json.loads(capsys.readouterr().out)] == [[32, 32], [64, 64]]
    assert len(Image.open(plot).getcolors(10**6)) > 10
