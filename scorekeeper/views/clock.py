"""The clock, on its face and in words."""

import math

from rich.text import Text

from scorekeeper.engine.clock import Reading

_HURRY_SECONDS = 10

BELL = "Time is up: hands off the dice! Type them as they lie, with any box chosen."


def in_minutes(seconds: float) -> str:
    minutes, rest = divmod(math.ceil(seconds), 60)
    return f"{minutes}:{rest:02}"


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
            is_nearly_out = reading.left <= _HURRY_SECONDS
            return Text(f" {left} left ", "bold reverse red" if is_nearly_out else "bold reverse")
        case "rung":
            return Text(" Time is up ", "bold reverse red")
