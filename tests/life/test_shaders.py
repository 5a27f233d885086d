"""glslang, Khronos's own checker, is stricter than any one driver."""

import re
import shutil
import subprocess
from itertools import product

import pytest

from lifeedu.core.files import bundled
from lifeedu.core.rule import LIFE, Rule
from lifeedu.core.topology import Topology
from lifeedu.life.engines import catalogue
from lifeedu.life.proof.checks import OTHER_RULES
from lifeedu.system.gl.glsl_es import for_webgl
from tests.helpers import missing

SHADERS = bundled("life/shaders")
SWITCHES = "FADING", "FATES", "RIM", "SHADED", "SOFT_OUTLINE", "TURNED"
# The compute engine's shapes on NVIDIA and elsewhere. Only one of them can run on any machine.
TEAMS = {"TEAM": 32, "WORDS": 2, "DEPTH": 16}, {"TEAM": 1, "WORDS": 6, "DEPTH": 4}
# glslang does not know this one, so its functions are written out instead.
NVIDIAS_EXTENSION = "#extension GL_NV_shader_thread_shuffle : require"
WHAT_IT_ADDS = "".join(
    f"uint shuffle{way}NV(uint word, uint by, uint width) {{ return word; }}" for way in ("Up", "Down")
)


@pytest.fixture
def complaints(tmp_path):
    if not shutil.which("glslangValidator"):
        missing("glslang")

    def complaints(source, ending):
        path = tmp_path / f"shader{ending}"
        path.write_text(source.replace(NVIDIAS_EXTENSION, WHAT_IT_ADDS), encoding="utf-8")
        checked = subprocess.run(["glslangValidator", path], capture_output=True, text=True, check=False)
        return checked.stdout if checked.returncode else ""

    return complaints


def stepping_constants():
    """As the packed engines really set them, for each kind of edge and of rule."""
    found = []
    for edges, rule in product(("dead", "torus", "mobius"), (LIFE, Rule.parse("B036/S128"))):
        engine = catalogue.make_engine("gpu", Topology(100, 70, edges), rule)
        found += [{"DEPTH": depth, **engine._constants} for depth in engine.pass_depths]
        engine.close()
    return found


@pytest.mark.parametrize("name", sorted(path.name for path in SHADERS.iterdir() if path.suffix != ".glsl"))
def test_every_assembled_shader_is_valid(opengl, complaints, name):
    from lifeedu.system.gl.program import read_source

    path = SHADERS / name
    switches = [switch for switch in SWITCHES if re.search(rf"\b{switch}\b", read_source(path, {}))]
    variants = [dict(zip(switches, on, strict=True)) for on in product((0, 1), repeat=len(switches))]
    if name.startswith("packed_step"):
        variants = stepping_constants()
    if name == "packed_step.comp":
        variants = [constants | team for constants in variants for team in TEAMS]
    for constants in variants:
        source = read_source(path, constants)
        assert complaints(source, path.suffix) == "", constants
        if path.suffix != ".comp":
            assert complaints(for_webgl(source), path.suffix) == "", constants


@pytest.mark.parametrize("text", OTHER_RULES)
def test_the_shader_that_is_written_for_each_other_rule_is_valid(opengl, complaints, text):
    from lifeedu.life.engines.gpu.any_rule import edits_for
    from lifeedu.system.gl.program import read_source

    rule = Rule.parse(text)
    for plane in range(rule.planes):
        source = read_source(SHADERS / "any_rule.frag", {})
        for old, new in edits_for(rule, plane):
            assert source.count(old) == 1
            source = source.replace(old, new)
        assert complaints(source, ".frag") == complaints(for_webgl(source), ".frag") == ""


def test_the_checker_refuses_a_compute_shader_of_too_old_a_version(opengl, complaints):
    from lifeedu.system.gl.program import read_source

    source = read_source(SHADERS / "packed_margin.comp", {"TURNED": 0})
    assert "420" in complaints(source.replace("#version 430", "#version 330"), ".comp")
