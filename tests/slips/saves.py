"""Starting a game and reading what is saved, in ways that the released code shares."""

import io
import os
from contextlib import contextmanager, nullcontext, redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from scorekeeper.cli.app import run
from scorekeeper.session import Session
from scorekeeper.store.folder import Folder


class _Deaf:
    def note(self, message):
        pass

    def progress(self, label, known_slow):
        return nullcontext(lambda done, total: None)


@contextmanager
def new_game(rule_set, names):
    """A session on a new game, in a home of its own that never waits for the disk."""
    memory = "/dev/shm" if os.access("/dev/shm", os.W_OK) else None
    with (
        TemporaryDirectory(dir=memory) as home,
        patch.dict(os.environ, YACHT_HOME=home, YACHT_LANGUAGE="en"),
        patch.object(os, "fsync", lambda descriptor: None),
    ):
        with redirect_stdout(io.StringIO()):
            run(["new", *names, "--rules", rule_set])
        yield Session(Folder(Path(home)), _Deaf())


def cards_of(game):
    """In the shape of `Table.cards`."""
    return [
        {turn.box.key: [turn.points, turn.yacht_bonus] for turn in player.turns}
        | {f"die {n}": [die, 0] for n, die in enumerate(player.tie_break_dice)}
        for player in game.players
    ]


def wrong_scores(cards, true_cards):
    """The seat and box of each saved score that is not true."""
    return {
        (seat, box)
        for seat, card in enumerate(cards)
        for box, score in card.items()
        if seat >= len(true_cards) or true_cards[seat].get(box) != score
    }
