"""Home folders written by a release. Never regenerate these files.

`format-1` holds every kind of entry. `format-1-growth` holds what a growing program could trip on:
players named like likely commands, and a tie-break longer than can now be typed.
`format-1-leavers` holds tie-breaks that were restarted by leaving or returning. `format-2`
holds every kind of entry that format 2 added, `format-2-cards` its cards and settings, and
`format-2-sheets` its copied cards, events and merged names. `format-2-points` holds points that
only five alike can pay, which there earn no bonus and obey no joker. `format-3` holds the entries
and keys that format 3 added, and `format-3-phones` the other kinds of entry, with a game that
phones were playing, its clock, its seats and the cookie of one phone.
"""

import json
from pathlib import Path

FORMAT_1 = Path(__file__).with_name("format-1")
FORMAT_2 = Path(__file__).with_name("format-2")
CARDS = Path(__file__).with_name("format-2-cards")
SHEETS = Path(__file__).with_name("format-2-sheets")
POINTS = Path(__file__).with_name("format-2-points")
FORMAT_3 = Path(__file__).with_name("format-3")
PHONES = Path(__file__).with_name("format-3-phones")
LEAVERS = Path(__file__).with_name("format-1-leavers")
GROWTH = Path(__file__).with_name("format-1-growth")


def standings_in(home):
    """What the release printed for each of the folder's games."""
    return json.loads((home / "standings.json").read_bytes())


EVERY_GAME = [
    (home, each)
    for home in (FORMAT_1, GROWTH, LEAVERS, FORMAT_2, CARDS, SHEETS, POINTS, FORMAT_3, PHONES)
    for each in standings_in(home)
]


def released_part(found, released):
    """What was found, without the keys that have been added since."""
    if isinstance(released, dict) and released:
        return {key: released_part(found[key], value) for key, value in released.items()}
    if isinstance(released, list):
        return [released_part(*pair) for pair in zip(found, released, strict=True)]
    return found
