"""A long run: python -m tests.slips ROUNDS [--seed N] [--released PATH]."""

import argparse
import json
import os
import subprocess
import sys
from collections import Counter
from itertools import groupby, islice
from pathlib import Path

from tests.slips.run import games, simulate
from tests.slips.slips import ANOTHER_LINE, KINDS, MENDED_BY_THE_NEXT

_FATES = ("made", "refused", "understood", "never mended", ANOTHER_LINE, MENDED_BY_THE_NEXT)


def run_here(rounds, seed):
    """Print the counts and each fault, and say whether all was well."""
    slips, seen, faults = simulate(rounds, seed)
    for fault in faults:
        print(f"{fault.kind}, {fault.wrong_scores} wrong, in game {fault.game}:")
        print("".join(f"    {line}\n" for line in fault.lines))
    print(f"{'':28}", *(f"{kind:>12}" for kind in (*KINDS, "all")))
    for fate in _FATES:
        row = [slips[fate, kind] for kind in KINDS]
        print(f"{fate:28}", *(f"{number:12}" for number in (*row, sum(row))))
    _print_counts(seen)
    _print_counts(Counter(f"fault: {fault.kind}" for fault in faults))
    _print_counts({"wrong scores": sum(fault.wrong_scores for fault in faults)})
    return not faults


def run_released(rounds, seed, checkout):
    """The same for another checkout, whose typist never looks up within a round."""
    scripts = []
    for _, table, lines, _ in islice(games(seed, Counter()), rounds // 4 + 1):
        by_round = groupby((line for line in lines if line.true), lambda line: line.true.round)
        each_round = [list(group) for _, group in by_round]
        texts = [([it.text for it in each], [it.true.text for it in each]) for each in each_round]
        scripts.append(
            {"rules": table.rule_set, "names": table.names, "cards": table.cards(), "rounds": texts}
        )
    done = subprocess.run(
        [sys.executable, Path(__file__).with_name("released.py"), checkout, str(rounds)],
        input=json.dumps(scripts),
        env={**os.environ, "PYTHONPATH": str(checkout)},
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    )
    _print_counts(counts := Counter(json.loads(done.stdout)))
    return not counts["wrong scores"]


def _print_counts(counts):
    for name, number in sorted(counts.items()):
        print(f"{number:8} {name}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tests.slips", description=__doc__)
    parser.add_argument("rounds", type=int)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--released", type=Path, metavar="PATH", help="a checkout to try instead")
    options = parser.parse_args()
    if options.released:
        is_well = run_released(options.rounds, options.seed, options.released.resolve())
    else:
        is_well = run_here(options.rounds, options.seed)
    sys.exit(0 if is_well else 1)
