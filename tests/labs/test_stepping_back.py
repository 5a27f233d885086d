"""Going back an instruction, in the gliders and in the emulator."""

from contextlib import closing

import pytest

from lifeedu.labs.computer import emulator, programs
from lifeedu.labs.computer.assembler import assemble
from lifeedu.labs.computer.running import Computer
from lifeedu.labs.computer.saved import as_it_came
from lifeedu.labs.computer.tracing import Tracer

FAILS = "INP\nSTA x\nOUT\nLDA #65\nOTC\nLDA x\nSUB big\nx DAT 3\nbig DAT 999"
HALTS = "INP\nOUT"


def readings(run):
    return run.state, list(run.output), run.instructions_done, run.inputs_taken


def one_instruction(computer):
    if computer.wants_input:
        computer.give(-7)
    computer.finish_lap()


def everything(computer):
    cells = computer.board.snapshot()
    return *readings(computer), computer.state_before, computer.generation, cells.population(), cells.box


@pytest.mark.parametrize("text", [FAILS, HALTS], ids=["fails", "halts"])
def test_the_gliders_go_back_to_the_start_from_the_end_and_run_the_same_again(text):
    with closing(Computer(assemble(text))) as computer:
        computer.finish_lap()
        seen = [everything(computer)]
        while not computer.is_halted:
            one_instruction(computer)
            seen.append(everything(computer))
        assert bool(computer.failure) == (text == FAILS)
        computer.finish_lap()  # The gliders go on round, which is no instruction.
        for earlier in reversed(seen[:-1]):
            computer.go_back()
            assert everything(computer) == earlier
        assert not computer.can_go_back and computer.wants_input
        computer.give(500)
        computer.run_towards(computer.generation + computer.longest_stride)
        computer.go_back()  # From part of the way through, to the start of the same instruction.
        assert everything(computer) == seen[0]
        for later in seen[1:]:
            one_instruction(computer)
            assert everything(computer) == later and not computer.is_repeating


@pytest.mark.parametrize("text", [FAILS, HALTS, *map(as_it_came, programs.READY_MADE)])
def test_the_tracer_agrees_with_the_judge_and_retraces_every_step(text):
    program, given = assemble(text), (-7,) if text == FAILS else (12, 30)
    tracer, seen = Tracer(program, given), []
    while tracer.can_step and len(seen) < 500:
        seen.append(readings(tracer))
        tracer.step()
    judged = emulator.run(program, given, most=500)
    assert (tuple(tracer.output), tracer.instructions_done) == (judged.output, judged.instructions)
    for earlier in reversed(seen):
        tracer.back()
        assert readings(tracer) == earlier
    assert not tracer.can_go_back
