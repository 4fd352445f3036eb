"""The colours, by what they mean.

Each is a fixed one of the 256, with a contrast of at least 3 to 1 against both black and white. A
theme's own yellow or cyan has not. Whatever a colour says, a word or a mark says too.
"""

QUIET = "color(244)"
ACTIVE = "color(32)"
"""Whoever is up, their dice, and what can be typed."""
CALL = "color(134)"
GOOD = "color(29)"
BAD = "color(167)"
GOLD = "color(136)"
"""The lead and the win, and whatever else the table should look up for."""
CODE_DARK, CODE_LIGHT = "color(16)", "color(231)"
"""The exception: a QR code's squares. It scans only if dark on light, so NO_COLOR leaves them."""


def bold(colour: str) -> str:
    return f"bold {colour}"


def badge(colour: str) -> str:
    """A block of the colour, which is still a block where there is no colour."""
    return f"bold reverse {colour}"
