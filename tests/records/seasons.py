"""Made-up finished games with chosen totals."""

import tempfile
from pathlib import Path

from scorekeeper.store.documents import encode
from scorekeeper.store.folder import Folder
from tests.naive import BOXES
from tests.running import Yacht


def finished(header="rules: classic", **choices):
    """A transcript in which each player's total is their Choice, of 5 to 30."""
    turns = [
        f"{name} {box} {points if box == 'choice' else 0}"
        for box in BOXES
        for name, points in choices.items()
    ]
    return "\n".join([header, f"players: {', '.join(choices)}", *turns])


def add_game(yacht, options="", header="rules: classic", **choices):
    add_transcript(yacht, finished(header, **choices), options)


def add_transcript(yacht, text, options=""):
    """Save a game as if it were played here, even if another has the same cards."""
    with tempfile.TemporaryDirectory() as folder:
        Yacht(Path(folder))(f"import - {options}", stdin=text)
        saved = Folder(Path(folder)).load(1)
    Folder(yacht.home).add(encode(saved.filing, saved.log))


def numbers(yacht, options):
    return [game["game"] for game in yacht.json(f"games {options}")]
