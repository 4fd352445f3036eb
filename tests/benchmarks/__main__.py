"""Prints a table of figures, and exits 1 if any misses its target.

Name some of the modules in `_TOPICS` to run only those.
"""

import os
import sys
import tempfile
from importlib import import_module
from pathlib import Path

_TOPICS = ["entering", "phones", "history", "seasons", "looking_back", "coaching", "winning"]


def main():
    missed = 0
    print("| Measure | Result | Target | Times |\n| --- | --- | --- | --- |")
    with tempfile.TemporaryDirectory() as folder:
        # An installed program runs from compiled files, so let the warm-up runs write them.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ.pop("YACHT_GAME", None)
        os.environ.update(PYTHONPYCACHEPREFIX=f"{folder}/compiled", TERM="xterm")
        for topic in sys.argv[1:] or _TOPICS:
            for figure in import_module(f"tests.benchmarks.{topic}").measure(Path(folder, topic)):
                digits = 2 if figure.unit == "x" else 0
                result = f"{figure.value:.{digits}f}{figure.unit}{'' if figure.met else ', MISSED'}"
                target = (
                    f"{'at least' if figure.at_least else 'at most'} {figure.target}{figure.unit}"
                )
                print(f"| {figure.what} | {result} | {target} | {figure.detail} |", flush=True)
                missed += not figure.met
    return 1 if missed else 0


sys.exit(main())
