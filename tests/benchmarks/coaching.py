"""How fast the solver is, and a hint with it. Every solve has a fresh process, as a user's does."""

import shutil
import statistics
import subprocess
import sys
from functools import partial
from importlib.util import find_spec

from tests.benchmarks.measuring import MINIMAL, peak_memory, ratio, run, side_by_side, yacht
from tests.running import ROOT

OURS = (
    "from scorekeeper.coach.solver.induction import solve; "
    "from scorekeeper.engine.rules import RULE_SETS",
    "solve(RULE_SETS[{!r}])",
)
DENSE = (
    "from tests.dense import dense_solve; from tests.naive import CLASSIC",
    "dense_solve(CLASSIC, batch={!r})",
)
RIVAL = ("from yatzy_solver import Solver, Variant", "Solver.build(Variant({!r}))")
VARIANTS = {"yahtzee": "american+forced-joker", "yatzy": "yatzy-scandinavian"}


class Solve:
    """Each call solves once in a new process, and notes the seconds that it took after imports."""

    def __init__(self, solver, argument):
        imports, call = solver
        timing = f"start = time.perf_counter(); {call.format(argument)}"
        self._code = f"import time; {imports}; {timing}; print(time.perf_counter() - start)"
        self._seconds = []

    def __call__(self):
        printed = subprocess.check_output([sys.executable, "-c", self._code], cwd=ROOT)
        self._seconds.append(float(printed))

    @property
    def seconds(self):
        """The first run is the one that `side_by_side` leaves out, since it compiles the code."""
        return statistics.median(self._seconds[1:])


def measure(folder):
    if not find_spec("yatzy_solver"):
        sys.exit("The coaching benchmark needs its extra: pip install -e '.[test,benchmark]'")
    yield from against_the_dense_solver()
    for name in ("calls", "yacht-dice", *VARIANTS):
        run(yacht(folder / name, "new", "Ann", "--rules", name))
    for name, variant in VARIANTS.items():
        yield from against_the_rival(name, variant, folder / name)
    names = ["calls", "yacht-dice", *VARIANTS]
    minimal, *hints = side_by_side(MINIMAL, *(yacht(folder / n, "hint") for n in names), runs=60)
    for name, seconds in zip(names, hints, strict=True):
        how = "from cold" if name == "calls" else "cached"
        yield ratio(f"yacht hint, {name} {how}, to the minimal script", seconds, minimal, 3)


def against_the_dense_solver():
    batches = [Solve(DENSE, size) for size in (32, 128, 512, 1024)]
    classic, calls, bonus = (Solve(OURS, name) for name in ("classic", "calls", "yacht-dice"))
    side_by_side(*batches, classic, calls, bonus, runs=7)
    dense = min(each.seconds for each in batches)
    yield ratio("Dense solve of classic, to ours", dense, classic.seconds, 4, at_least=True)
    yield ratio("Dense solve of classic, to ours of calls", dense, calls.seconds, 4, at_least=True)
    yield ratio("Our yacht-dice solve, to the dense classic", bonus.seconds, dense, 12)


def against_the_rival(name, variant, home):
    theirs, ours, hint = Solve(RIVAL, variant), Solve(OURS, name), yacht(home, "hint")
    forget = partial(shutil.rmtree, home / "cache", ignore_errors=True)
    their_process, _, first_hint = side_by_side(theirs, ours, hint, runs=5, reset=forget)
    faster = partial(ratio, target=10, at_least=True)
    yield faster(f"yatzy-solver's solve of {name}, to ours", theirs.seconds, ours.seconds)
    yield faster(f"Its whole process, to a first yacht hint, {name}", their_process, first_hint)
    forget()
    yield peak_memory(f"First {name} hint, peak memory", hint, 300)
