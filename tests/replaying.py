"""Checking that a game comes back whole from its transcript and from its save."""

import json
from datetime import date

from scorekeeper.notation.transcripts import read_transcript, write_transcript
from scorekeeper.store.documents import Filing, decode, encode

DAY = date(2026, 12, 18)


def survives_export(log):
    imported = read_transcript(write_transcript(log, DAY)).log
    assert imported.game == log.game
    survives_saving(imported)
    survives_saving(log)


def survives_saving(log):
    assert decode(1, json.loads(json.dumps(encode(Filing(DAY), log)))).game == log.game
