"""Each game's clock, in a small file of its own, so that running it never rewrites a save."""

import json
import math
from contextlib import suppress
from pathlib import Path
from typing import Any

from scorekeeper.disk import read_file, write_atomically
from scorekeeper.engine.clock import Clock, Countdown
from scorekeeper.engine.time_limit import LONGEST_SECONDS, Period, is_allowed_length

_LARGEST_CLOCK = 100_000  # bytes; it has the id of each player


def read_clock(path: Path) -> Clock:
    """Read a clock. It holds no score, so whatever is missing or damaged in it is simply off."""
    clock = Clock()
    with suppress(OSError, ValueError, LookupError, TypeError, OverflowError, RecursionError):
        fields = json.loads(read_file(path, _LARGEST_CLOCK))
        clock = Clock(_number(fields["seconds"]), fields["every_round"] is True)
        if fields["countdown"]:
            clock = clock._replace(countdown=_decode_countdown(fields["countdown"]))
    return clock if is_allowed_length(clock.seconds) else Clock()


def write_clock(path: Path, clock: Clock) -> None:
    """Save a clock. The caller holds the game's lock."""
    countdown = clock.countdown._asdict() if clock.countdown else None
    text = json.dumps({**clock._asdict(), "countdown": countdown})
    write_atomically(path, f"{text}\n".encode(), locked=True)


def _decode_countdown(fields: dict[str, Any]) -> Countdown:
    round_number, players = fields["period"]
    since, seconds = fields["running_since"], _number(fields["seconds"])
    if not 0 <= seconds <= LONGEST_SECONDS:
        raise ValueError("not a countdown")
    return Countdown(
        Period(int(round_number), tuple(map(str, players))),
        _number(fields["began"]),
        seconds,
        None if since is None else _number(since),
        fields["is_cancelled"] is True,
    )


def _number(value: float) -> float:
    if not math.isfinite(value):
        raise ValueError("not a number of seconds")
    return float(value)
