"""The clock, on its face and in words."""

import math

from rich.text import Text

from scorekeeper.engine.clock import Reading
from scorekeeper.phrases import in_minutes
from scorekeeper.terminal.palette import BAD, badge

_HURRY_SECONDS = 10


def in_whole_seconds(reading: Reading) -> Reading:
    """As it is shown, so that a screen can tell when it has changed."""
    return reading._replace(left=math.ceil(reading.left))


def is_nearly_out(reading: Reading) -> bool:
    return reading.left <= _HURRY_SECONDS


def clock_face(reading: Reading) -> Text | None:
    left = in_minutes(reading.left)
    match reading.phase:
        case "off":
            return None
        case "waiting":
            return Text(f" {left} ready ", "reverse")
        case "paused":
            return Text(f" {left} paused ", "bold reverse")
        case "running":
            return Text(f" {left} left ", badge(BAD) if is_nearly_out(reading) else "bold reverse")
        case "rung":
            return Text(" Time is up ", badge(BAD))
