import subprocess
import sys

import numpy as np
import pytest

import lifeedu


def test_importing_loads_nothing_heavy():
    code = (
        "import sys, lifeedu; lifeedu.load('acorn'); print({'pygame', 'OpenGL', 'numba'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_load_run_save(tmp_path, engine):
    acorn = lifeedu.load("acorn")
    assert (acorn.population, acorn.generation, str(acorn.rule), acorn.cells.shape) == (
        7,
        0,
        "B3/S23",
        (7, 2),
    )
    later = lifeedu.run(acorn, 100, engine=engine, size=(64, 48), edges="torus")
    later.save(tmp_path / "out.rle")
    assert ":T64,48" in (tmp_path / "out.rle").read_text()
    resumed = lifeedu.run(lifeedu.load(tmp_path / "out.rle"), 200, engine=engine)
    assert resumed == lifeedu.run(acorn, 300, "numpy", (64, 48), "torus")
    assert acorn.generation == 0


def test_with_no_size_nothing_is_clipped():
    glider = lifeedu.load("glider")
    assert np.array_equal(lifeedu.run(glider, 4000).cells, glider.cells + 1000)


def test_arrays_and_notebooks():
    blinker = lifeedu.Pattern.from_array([[1, 1, 1]])
    assert np.asarray(lifeedu.run(blinker, 1)).tolist() == [[1], [1], [1]]
    assert blinker._repr_png_().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"generations": -1}, "not negative"),
        ({"generations": 1.5}, "whole number"),
        ({"engine": "fast"}, "unknown engine"),
        ({"size": (2, 2)}, "does not fit"),
        ({"size": (0, 9)}, "from 1 to 65,536"),
        ({"size": 9}, "a pair"),
        ({"edges": "torus"}, "need a board size"),
        ({"edges": "sphere", "size": (20, 30)}, "square"),
        ({"rule": "B9/S"}, "only 8"),
        ({"rule": "B03/S23"}, "B0"),
    ],
)
def test_mistakes_are_named(options, cause):
    with pytest.raises(lifeedu.LifeError, match=cause):
        lifeedu.run(lifeedu.load("acorn"), **{"generations": 1} | options)
