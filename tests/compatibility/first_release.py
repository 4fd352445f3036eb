"""Installs the first release from git, has it play seeded games, and opens them with this one.

Usage: python -m tests.compatibility.first_release [GAMES]
"""

import json
import os
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from tests.compatibility.frozen import released_part
from tests.running import ROOT, Yacht

RELEASE = "c33954a"
KINDS = {"call", "throw", "score", "tiebreak", "timeup", "fix", "join", "leave", "rename"}


def played_by_the_release(folder, count):
    python = folder / "venv" / ("Scripts" if os.name == "nt" else "bin") / "python"
    subprocess.run([sys.executable, "-m", "venv", folder / "venv"], check=True)
    install = [python, "-m", "pip", "install", "-q", f"git+{ROOT.as_uri()}@{RELEASE}"]
    subprocess.run(install, check=True)
    player = [python, "-I", Path(__file__).with_name("old_player.py"), str(count)]
    environment = {**os.environ, "YACHT_HOME": str(folder / "home")}
    return json.loads(subprocess.check_output(player, env=environment))


def check(yacht, standings, transcript):
    """It opens, its transcript replays, and it is the same once saved in today's format."""
    game = f"--game {standings['game']}"
    assert released_part(yacht.json(f"standings {game}"), standings) == standings
    yacht(f"edit --event Saved {game}")
    assert released_part(yacht.json(f"standings {game}"), standings) == standings
    replayed = yacht.attempt("replay - --json", stdin=transcript)
    found = {**json.loads(replayed.out), "game": standings["game"]} if replayed.out else None
    return found is not None and released_part(found, standings) == standings


def main(count=100):
    with tempfile.TemporaryDirectory() as folder:
        played, yacht = played_by_the_release(Path(folder), count), Yacht(Path(folder, "home"))
        saves = [json.loads(save)["game"]["1"] for save in yacht.saves().values()]
        kinds = Counter(entry["do"] for save in saves for entry in save["entries"])
        assert {save["format"] for save in saves} == {1}
        assert set(kinds) == KINDS
        assert any(save["undone"] for save in saves)
        assert released_part(yacht.json("stats"), played["stats"]) == played["stats"]
        changed = [each for each in played["games"] if not check(yacht, **each)]
    print(f"{len(saves)} games open with the same standings. Their entries: {dict(kinds)}")
    for each in changed:
        print(f"This transcript does not replay the same:\n{each['transcript']}")
    return 1 if changed else 0


sys.exit(main(*map(int, sys.argv[1:])))
