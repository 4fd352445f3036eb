"""Checking that a game comes back whole from its transcript and from its save."""

import json
from datetime import date

from scorekeeper.notation.transcripts import read_transcript, write_transcript
from scorekeeper.store.documents import Filing, decode, encode

DAY = date(2026, 12, 18)


def survives_export(log):
    imported = read_transcript(write_transcript(log, DAY)).log
    assert _without_ids(imported.game) == _without_ids(log.game)
    survives_saving(imported)
    survives_saving(log)


def _without_ids(game):
    """A transcript has names alone."""
    return game._replace(players=[player._replace(id="") for player in game.players])


def survives_saving(log):
    assert decode(1, json.loads(json.dumps(encode(Filing(DAY), log)))).game == log.game
