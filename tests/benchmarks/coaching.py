"""How fast the solver is, and a hint with it."""

from functools import partial

from scorekeeper.coach.solver import solve
from scorekeeper.engine.rules import RULE_SETS
from tests import naive
from tests.benchmarks.measuring import MINIMAL, peak_memory, ratio, run, side_by_side, timed, yacht
from tests.dense import dense_solve


def measure(folder):
    # The dense solver gets whichever batch size suits this machine best.
    dense = min(
        (partial(dense_solve, naive.CLASSIC, batch=n) for n in (32, 128, 512, 1024)), key=timed
    )
    solves = [partial(solve, RULE_SETS[name]) for name in ("classic", "calls", "yacht-dice")]
    plain, classic, calls, bonus = side_by_side(dense, *solves, runs=7)
    yield ratio("Dense solve of classic, to ours", plain, classic, 4, at_least=True)
    yield ratio("Dense solve of classic, to ours of calls", plain, calls, 4, at_least=True)
    yield ratio("Our yacht-dice solve, to the dense classic", bonus, plain, 12)

    for name in ("calls", "yacht-dice"):
        run(yacht(folder / name, "new", "Ann", "--rules", name))
    hints = [yacht(folder / name, "hint") for name in ("calls", "yacht-dice")]
    yield peak_memory("First yacht-dice hint, peak memory", hints[1], 300)
    minimal, cold, cached = side_by_side(MINIMAL, *hints, runs=20)
    yield ratio("yacht hint, calls from cold, to the minimal script", cold, minimal, 2)
    yield ratio("yacht hint, yacht-dice cached, to the minimal script", cached, minimal, 2)
