"""Machine code that is made for one rule, while the program runs.

Numba would take seconds over each rule. LLVM, which Numba itself uses, takes a few hundredths of one. A Numba
kernel is given the new function's address, and calls it.
"""

from collections.abc import Callable
from typing import Any, cast

from llvmlite import binding, ir
from numba import config, types
from numba.extending import intrinsic

from lifeedu.life.engines.cpu.lanes import FEATURES
from lifeedu.life.engines.tracing import Traced

NUMBER = ir.IntType(64)
_INSTRUCTIONS = {"&": "and_", "|": "or_", "^": "xor", "<<": "shl", ">>": "lshr", "+": "add", "*": "mul"}


class Function:
    """A function in machine code, which takes 64-bit numbers and returns one.

    Write it with `builder`, then `finish` it to get its `address`. The machine code lasts only as long as
    this object does.
    """

    def __init__(self, arguments: int) -> None:
        self._module = ir.Module()
        function = ir.Function(self._module, ir.FunctionType(NUMBER, [NUMBER] * arguments), "kernel")
        self.arguments = function.args
        self.builder = ir.IRBuilder(function.append_basic_block())

    def word(self, value: Any) -> Traced:
        return Traced(value, self._write)

    def finish(self, result: Any) -> None:
        self.builder.ret(result)
        target = binding.Target.from_triple(binding.get_process_triple())
        cpu = binding.get_host_cpu_name() if config.CPU_NAME is None else config.CPU_NAME
        machine = target.create_target_machine(cpu=cpu, features=FEATURES, opt=2, jit=True)
        self._context = binding.create_context()  # Numba may be busy with the usual one, on another thread.
        parsed = binding.parse_assembly(str(self._module), self._context)
        self._engine = binding.create_mcjit_compiler(parsed, machine)
        self._engine.finalize_object()
        self.address = int(self._engine.get_function_address("kernel"))

    def __del__(self) -> None:
        """Free the machine code first, since it must not outlive its context."""
        self._engine = None

    def _write(self, sign: str, word: Any, other: Any) -> Any:
        operand = word.type(other) if isinstance(other, int) else other
        return getattr(self.builder, _INSTRUCTIONS[sign])(word, operand)


def _call(_context: Any, address: Any, numbers: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        arguments = [builder.extract_value(values[1], place) for place in range(len(numbers))]
        kind = ir.FunctionType(NUMBER, [NUMBER] * len(arguments))
        return builder.call(builder.inttoptr(values[0], kind.as_pointer()), arguments)

    return types.uint64(types.int64, numbers), emit


# In a kernel: call the `Function` at an address, with a tuple of 64-bit numbers.
call = cast(Callable[[int, tuple[Any, ...]], Any], intrinsic(_call))
