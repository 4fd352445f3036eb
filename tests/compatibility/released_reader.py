"""Has the last release and this code read the same generated lines, and sorts the differences.

Usage: python -m tests.compatibility.released_reader [LINES] [SEED]

The two run at once, each on one core, and are compared by the processor time of reading alone.
It fails if both accept a line and make different games of it, unless the changelog says so.
"""

import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

from scorekeeper.errors import YachtError
from scorekeeper.notation.lines import read_line
from tests.compatibility.made_up_lines import cases

RELEASE = "642445e"
ROOT = Path(__file__).parents[2]


def read_all(count, seed):
    """For each line: the game that it leaves or else the refusal's code, and the reading's time."""
    for log, line, _ in cases(seed, count):
        after, start = log.copy(), time.process_time()
        try:
            try:
                entry = read_line(line, log.game)
            finally:
                seconds = time.process_time() - start
            after.enter(entry)
        except YachtError as error:
            yield line, None, hasattr(error, "reason") and error.reason.code, seconds
            continue
        players = [(it._replace(turns=()), *map(tuple, it.turns)) for it in after.game.players]
        yield line, hashlib.sha256(repr(players).encode()).hexdigest(), None, seconds


def start_reading(checkout, count, seed):
    command = [sys.executable, "-m", __spec__.name, "--read", str(count), str(seed)]
    environment = {**os.environ, "PYTHONPATH": str(checkout)}
    return subprocess.Popen(command, cwd=checkout, env=environment, stdout=subprocess.PIPE)


def main(count=100_000, seed=0):
    with tempfile.TemporaryDirectory() as folder:
        archive = Path(folder, "release.tar")
        subprocess.run(["git", "archive", "-o", archive, RELEASE], cwd=ROOT, check=True)
        shutil.unpack_archive(archive, folder)
        for name in ("released_reader.py", "made_up_lines.py"):
            shutil.copy(Path(__file__).with_name(name), Path(folder, "tests", "compatibility"))
        readers = [start_reading(checkout, count, seed) for checkout in (folder, ROOT)]
        old, new = (json.loads(reader.communicate()[0]) for reader in readers)
    lines = defaultdict(list)
    for (line, was, _, _), (same_line, now, code, _) in zip(old, new, strict=True):
        assert line == same_line
        if was == now:
            lines["the same game" if now else "refused by both"].append(line)
        elif was and now and re.match("a (one|two|three|four|five|six)\\b", line):
            lines["for whoever is up, and no longer for Ann"].append(line)
        elif was and now:
            lines["ANOTHER GAME"].append(line)
        else:
            lines["now accepted" if now else f"now refused: {code}"].append(line)
    for fate, found in sorted(lines.items(), key=lambda each: -len(each[1])):
        print(f"{len(found):7} {fate:42}", " / ".join(found[:3]))
    before, after = (sum(row[-1] for row in rows) / count * 1e6 for rows in (old, new))
    print(f"Reading a line: {after / before:.2f}x, {after:.0f} µs / {before:.0f} µs")
    return "ANOTHER GAME" not in lines


if __name__ == "__main__":
    if sys.argv[1:2] == ["--read"]:
        json.dump(list(read_all(*map(int, sys.argv[2:]))), sys.stdout)
    else:
        sys.exit(0 if main(*map(int, sys.argv[1:])) else 1)
