"""Every engine, in the order of the ladder: the slowest first."""

from lifeedu.core.later import on_first_use
from lifeedu.core.limits import PLAIN_ENGINE_CELLS, PYTHON_ENGINE_CELLS
from lifeedu.core.rule import Rule, TwoState
from lifeedu.life.engines.spec import EngineSpec, Idea, Role, ShaderSlip

# Numba and OpenGL are slow to load, so an engine's module is not imported until it is needed.
TABLE = [
    EngineSpec(
        "python",
        "Python, one cell at a time",
        on_first_use("life.engines.python_loops:PythonEngine"),
        rungs=(Idea("The interpreter looks at one cell at a time.", "Plain Python"),),
        most_cells=PYTHON_ENGINE_CELLS,
        slow=True,
    ),
    EngineSpec(
        "numpy",
        "numpy",
        on_first_use("life.engines.array_shifts:NumpyEngine"),
        role=Role.STAND_IN,
        rungs=(Idea("Machine code adds whole arrays.", "Whole arrays"),),
        families=(Rule,),
        most_cells=PLAIN_ENGINE_CELLS,
    ),
    EngineSpec(
        "big-integer",
        "Python’s integers, a bit for each cell",
        on_first_use("life.engines.big_integer:BigIntegerEngine"),
        role=Role.QUICK_STAND_IN,
        families=(Rule,),
        most_cells=PLAIN_ENGINE_CELLS,
    ),
    EngineSpec(
        "cpu-reference",
        "Numba, a byte for each cell",
        on_first_use("life.engines.cpu_reference:ReferenceEngine"),
        role=Role.REFERENCE,
        families=(Rule,),
        rungs=(Idea("One pass, with no arrays in between.", "Compiled loops"),),
        most_cells=PLAIN_ENGINE_CELLS,
        compiled=True,
    ),
    EngineSpec(
        "cpu",
        "Numba, a bit for each cell",
        on_first_use("life.engines.cpu.engine:CpuEngine"),
        role=Role.FAST_CPU,
        families=(Rule,),
        rungs=(
            Idea("A bit a cell, hundreds in one instruction.", "Processor, one core", one_core=True),
            Idea("The same, with all cores sharing the rows.", "Processor"),
        ),
        compiled=True,
        threaded=True,
        packed=True,
    ),
    EngineSpec(
        "gpu-rgba",
        "Fragment shader, a pixel for each cell",
        on_first_use("life.engines.gpu.rgba:RgbaEngine"),
        role=Role.READABLE_GPU,
        rungs=(Idea("A pixel for each cell, thousands at once.", "Graphics card, simple"),),
        most_cells=PLAIN_ENGINE_CELLS,
        on_gpu=True,
        sabotage=ShaderSlip("rgba_step.frag", "(dx != 0 || dy != 0)", "(dx != 0 && dy != 0)"),
    ),
    EngineSpec(
        "gpu",
        "Fragment shader",
        on_first_use("life.engines.gpu.any_rule:make_gpu_engine"),
        role=Role.FAST_GPU,
        families=(Rule,),
        rungs=(Idea("128 cells in a pixel, so less to fetch.", "Graphics card"),),
        on_gpu=True,
        packed=True,
        sabotage=ShaderSlip("adders.glsl", "(n.one | alive)", "(n.one ^ alive)"),
    ),
    EngineSpec(
        "gpu-compute",
        "Compute shader",
        on_first_use("life.engines.gpu.compute:ComputeEngine"),
        role=Role.FASTEST_GPU,
        rungs=(Idea("Many generations for one trip to memory.", "Graphics card, tuned"),),
        on_gpu=True,
        needs_compute=True,
        packed=True,
        sabotage=ShaderSlip("packed_step.comp", "west >> 31", "west >> 30"),
    ),
    EngineSpec(
        "hashlife",
        "HashLife",
        on_first_use("life.engines.hashlife.making:make_hashlife"),
        role=Role.PLANE,
        families=(TwoState,),
        most_cells=PLAIN_ENGINE_CELLS,
        compiled=True,
    ),
]
