"""Compile the engines' own kernels to WebAssembly, as a script that `assembly.py` runs with Numba.

Numba turns each kernel into LLVM's text, for no processor in particular. LLVM then makes WebAssembly of that,
and Zig's copy of LLVM's linker makes one library of it all. The arguments are Zig's program, and a folder.
"""

import json
import re
import subprocess
import sys
import typing
import warnings
from collections.abc import Iterable, Iterator
from importlib import import_module
from pathlib import Path
from typing import Any

import numba
import numpy as np
from llvmlite import binding

from lifeedu.life.engines.kernels import LANES, prebuilt

MODULES = (
    "cpu.sweeps cpu.margins cpu.counting cpu_reference reference_families "
    "hashlife.future hashlife.joining hashlife.nodes hashlife.tallies"
)
TRIPLE = "wasm32-unknown-emscripten"
FEATURES = "+simd128,+bulk-memory,+sign-ext,+nontrapping-fptoint,+mutable-globals"
PLAIN_TYPES = {int: numba.int64, bool: numba.boolean, np.uint64: numba.uint64}
FORMATS = {numba.none: "", numba.int64: "q", numba.uint64: "Q", numba.int32: "i", numba.float64: "d"}
# A kernel makes no arrays, so it has no references to count. Numba's own counting is for x86.
NO_COUNTING = """
define void @NRT_incref(ptr %memory) alwaysinline { ret void }
define void @NRT_decref(ptr %memory) alwaysinline { ret void }
"""


def numba_type(hint: Any, dimensions: int = 2) -> Any:
    """Turn one of a kernel's annotations into Numba's type."""
    origin, parts = typing.get_origin(hint), typing.get_args(hint)
    if origin is typing.Annotated:
        return numba_type(*parts)
    if origin is tuple:
        return numba.types.Tuple([numba_type(part) for part in parts])
    if origin is np.ndarray:
        return numba.types.Array(numba.from_dtype(typing.get_args(parts[1])[0]), dimensions, "C")
    return PLAIN_TYPES[hint]


def array_types(kinds: Iterable[Any]) -> Iterator[str]:
    """Describe the arrays among these types, as `prebuilt` describes those that it is given."""
    for kind in kinds:
        if isinstance(kind, numba.types.Array):
            yield f"{np.dtype(str(kind.dtype)).str} {kind.ndim}C"
        elif isinstance(kind, numba.types.BaseTuple):
            yield from array_types(kind)


def kernels() -> Iterator[Any]:
    for name in MODULES.split():
        module = import_module(f"lifeedu.life.engines.{name}")
        for each in vars(module).values():
            is_own = isinstance(each, numba.core.dispatcher.Dispatcher) and each.__module__ == module.__name__
            if is_own and not each.targetoptions.get("forceinline"):
                yield each


def entry(symbol: str, function: Any) -> str:
    """Write a function that takes a kernel's arguments from a row of slots, and leaves its result there."""
    kinds = [str(argument.type) for argument in function.arguments][2:]
    assert len(kinds) <= prebuilt.MOST_SLOTS
    lines = [f"define i32 @{symbol}(ptr %slots) {{", "%failure = alloca ptr"]
    for slot, kind in enumerate(kinds):
        lines += (
            f"%at{slot} = getelementptr i64, ptr %slots, i32 {slot}",
            f"%a{slot} = load {kind}, ptr %at{slot}",
        )
    arguments = ", ".join(f"{kind} %a{slot}" for slot, kind in enumerate(kinds))
    lines += [
        f'%status = call i32 @"{function.name}"(ptr %slots, ptr %failure, {arguments})',
        "%failed = icmp sgt i32 %status, 0",
        "%result = zext i1 %failed to i32",
        "ret i32 %result }",
        f'declare i32 @"{function.name}"(ptr, ptr, {", ".join(kinds)})',
    ]
    return "\n".join(lines)


def for_the_browser(text: str, machine: Any) -> Any:
    text = re.sub(r'"(target-cpu|target-features|probe-stack)"="[^"]*"', "", text)
    module = binding.parse_assembly(text.replace(" = common ", " = internal "))
    module.triple = TRIPLE
    module.data_layout = str(machine.target_data)
    return module


def compile_kernel(kernel: Any, machine: Any) -> tuple[bytes, tuple[list[str], str]]:
    """Return a kernel's object file, and its line in the library's list of contents."""
    hints = typing.get_type_hints(kernel.py_func, include_extras=True)
    kinds = tuple(numba_type(hint) for name, hint in hints.items() if name != "return")
    fresh = numba.njit(kinds, error_model="numpy", no_cpython_wrapper=True, no_cfunc_wrapper=True)(
        kernel.py_func
    )
    compiled = fresh.overloads[kinds]
    symbol = prebuilt.symbol_of(kernel.py_func)
    body = for_the_browser(fresh.inspect_llvm(kinds), machine)
    module = for_the_browser(
        NO_COUNTING + entry(symbol, body.get_function(compiled.fndesc.mangled_name)), machine
    )
    module.link_in(body)
    for each in (*module.functions, *module.global_variables):
        if each.name != symbol and not each.is_declaration:
            each.linkage = "internal"
    passes = binding.create_pass_builder(machine, binding.create_pipeline_tuning_options(speed_level=3))
    passes.getModulePassManager().run(module, passes)
    if missing := [
        each.name for each in module.functions if each.is_declaration and each.name[:5] != "llvm."
    ]:
        sys.exit(f"{symbol} calls {missing}, which a browser lacks. A kernel may make no arrays.")
    result = compiled.signature.return_type
    results = result if isinstance(result, numba.types.BaseTuple) else [result]
    return machine.emit_object(module), (list(array_types(kinds)), "".join(FORMATS[each] for each in results))


def main(zig: str, folder: Path) -> None:
    assert LANES == prebuilt.LANES, "assembly.py says how to set Numba up"
    warnings.simplefilter("ignore", numba.NumbaWarning)  # That code which is not optimised cannot be cached.
    binding.initialize_all_targets()
    binding.initialize_all_asmprinters()
    target = binding.Target.from_triple(TRIPLE)
    machine = target.create_target_machine(features=FEATURES, opt=3, reloc="pic", codemodel="default")
    contents = {}
    found = list(kernels())
    for count, kernel in enumerate(found):
        print(f"share {count / len(found):.3f}", flush=True)
        symbol = prebuilt.symbol_of(kernel.py_func)
        machine_code, contents[symbol] = compile_kernel(kernel, machine)
        (folder / f"{symbol}.o").write_bytes(machine_code)
    objects = [f"{symbol}.o" for symbol in contents]
    options = "-shared", "--experimental-pic", "--strip-all", "-o", prebuilt.LIBRARY.name
    subprocess.run([zig, "wasm-ld", *options, *objects], cwd=folder, check=True)
    (folder / prebuilt.CONTENTS.name).write_text(json.dumps(contents))


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
