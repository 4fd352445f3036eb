import re

import pytest
from rich.color import Color

from scorekeeper.terminal.widgets import palette
from tests.running import ROOT

COLOURS = {
    name: value for name, value in vars(palette).items() if name.isupper() and "CODE" not in name
}


def brightness(colour):
    """Relative luminance, as the Web Content Accessibility Guidelines define it."""
    shares = Color.parse(colour).get_truecolor().normalized
    red, green, blue = (x / 12.92 if x <= 0.04045 else ((x + 0.055) / 1.055) ** 2.4 for x in shares)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@pytest.mark.parametrize("background", ["#ffffff", "#fdf6e3", "#1e1e1e", "#002b36", "#000000"])
@pytest.mark.parametrize("name", COLOURS)
def test_every_colour_stands_out_from_light_and_dark_backgrounds(name, background):
    darker, lighter = sorted([brightness(COLOURS[name]), brightness(background)])
    assert (lighter + 0.05) / (darker + 0.05) >= 3


def test_no_view_uses_a_colour_that_depends_on_the_theme():
    themed = re.compile(r'"(?:bold |reverse )*(?:dim|red|green|yellow|blue|magenta|cyan|white)"')
    sources = list(ROOT.glob("scorekeeper/**/*.py"))
    assert sources
    assert [path.name for path in sources if themed.search(path.read_text("utf-8"))] == []
