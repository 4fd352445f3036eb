"""Figures stay right on a terminal that disagrees with us about the width of a name."""

import re
from itertools import product

import pyte
import pytest

from tests.running import with_repeats
from tests.terminal import Terminal

NAMES = ["प्रिया", "🇮🇳🇫🇷", "👨‍👩‍👧", "Иван"]
EACH_NAME_AND_WIDTH = list(zip(NAMES, [1, 0, 2, 2], strict=True))


def screen_where_names_take(cells):
    """Each character of a name is drawn as that many question marks."""

    class Screen(pyte.Screen):
        def draw(self, data):
            super().draw(re.sub(f"[{''.join(NAMES)}]", "?" * cells, data))

    return Screen


@pytest.mark.parametrize(
    ("name", "cells"), with_repeats(EACH_NAME_AND_WIDTH, product(NAMES, [0, 1, 2]))
)
def test_score_score_undo_leaves_the_true_figures_on_both_screens(yacht, name, cells):
    yacht("new", "Ann", name, "Cy")
    screen = screen_where_names_take(cells)
    with (
        Terminal("play", screen=screen) as table,
        Terminal("card", "--watch", screen=screen) as watcher,
    ):
        table.wait_for("Ann>")
        watcher.wait_for("Round 1")
        for line, reply in [
            ("66666 5k", "Total 50."),
            ("55123 5s", "Total 10."),
            ("undo", "Undone"),
        ]:
            table.enter(line, reply)
            watcher.wait_for(reply)
        for each in (table, watcher):
            each.wait_for("scores 10 in Fives with 1 2 3 5 5.")
            assert (each.row("Total"), each.row("Fives")) == (["50", "0", "0"], ["·"] * 3)
            heading = next(line for line in each.lines if re.search("[│┃] +Cy +│", line))
            ones = next(line for line in each.lines if "Ones" in line)
            over_the_figures = [dot.start() for dot in re.finditer("·", ones)][2]
            assert heading.index("Cy") == over_the_figures - 1


def test_a_wide_name_pushes_no_figure_off_the_edge(yacht):
    yacht("new", "Ann", "प्रिया")
    with Terminal("play", columns=54, screen=screen_where_names_take(1)) as table:
        table.wait_for("Ann>")
        table.enter("प्रिया 66666 5k", "Total 50.")


def test_a_name_that_is_drawn_wider_is_whole_in_every_panel(yacht):
    yacht("new", "Ann", "प्रिया")
    with Terminal("play", screen=screen_where_names_take(1)) as table:
        table.wait_for("Ann>")
        table.enter("प्रिया 44426", "throw 1")
        assert [len(name) for name in re.findall(r"\?+", table.text)] == [len("प्रिया")] * 7
