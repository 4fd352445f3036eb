"""The code on the real screen, drawn as a terminal would and read by a real decoder."""

import numpy as np
import pytest
import zxingcpp

from tests.phones.clients import Laptop

WIDTH, HEIGHT = 12, 24  # of a cell, in pixels


def brightness(colour, default):
    return default if colour == "default" else int(colour[:2], 16)


def picture_of(screen, gap):
    """A dark terminal whose characters leave that share of each row unfilled, above them."""
    picture = np.zeros((screen.lines * HEIGHT, screen.columns * WIDTH), np.uint8)
    margin = round(HEIGHT * gap)
    middle = (margin + HEIGHT) // 2
    spans = {"▀": (margin, middle), "▄": (middle, HEIGHT), "█": (margin, HEIGHT)}
    for y in range(screen.lines):
        for x in range(screen.columns):
            cell = screen.buffer[y][x]
            pixels = picture[y * HEIGHT : (y + 1) * HEIGHT, x * WIDTH : (x + 1) * WIDTH]
            pixels[:] = brightness(cell.bg, default=30)
            top, bottom = spans.get(cell.data, (0, 0))
            pixels[top:bottom] = brightness(cell.fg, default=220)
    return picture


@pytest.mark.parametrize("env", [{}, {"NO_COLOR": "1"}], ids=["colour", "no colour"])
def test_the_code_is_read_whatever_the_gap_between_rows(env):
    with Laptop("Ann", "Bob", env=env) as laptop:
        laptop.wait_for("Ann>")
        for gap in (0, 0.08, 0.17):
            found = zxingcpp.read_barcodes(picture_of(laptop.screen, gap), try_invert=False)
            assert [code.text for code in found] == [laptop.address], gap
