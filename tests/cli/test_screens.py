"""The screens of one, three and eight players at three sizes, read in real pseudo-terminals."""

import re
import sys
from pathlib import Path

import pytest

from scorekeeper.terminal.widgets.pictures import large
from scorekeeper.terminal.widgets.text import Room
from tests.games import full_rounds
from tests.naive import BOXES
from tests.running import EXAMPLES, with_repeats
from tests.terminal import PAGE_DOWN, Terminal

NAMES = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]
SIZES = [(80, 24), (120, 40), (200, 50)]
TABLES = [(count, *size) for count in (1, 3, 8) for size in SIZES]
# Each number of players and each size, the one table with no room for panels, and the fullest.
UNLIKE_TABLES = [(1, 120, 40), (8, 80, 24)]


def large_scale(terminal, text):
    """The scale at which the screen shows the text in large letters; zero if it does not."""
    lines = [line.ljust(terminal.screen.columns) for line in terminal.lines]
    for scale in range(8, 0, -1):
        drawn = [line.plain for line in large(text, "", Room(1000, 100), scale)]
        indent = min(len(line) - len(line.lstrip()) for line in drawn)
        first, *others = [line[indent:] for line in drawn]
        for y, line in enumerate(lines[: len(lines) - len(others)]):
            for found in re.finditer(f"(?={re.escape(first)})", line):
                below = enumerate(others, start=y + 1)
                if all(lines[at].startswith(row, found.start()) for at, row in below):
                    return scale
    return 0


def pips_on(terminal, between=("Dice", "left")):
    first, last = (
        next(y for y, line in enumerate(terminal.lines) if words in line) for words in between
    )
    return "".join(terminal.lines[first:last]).replace("██", "●").count("●")


def heading_of(terminal, name):
    for y, line in enumerate(terminal.lines):
        if found := re.search(f"[│┃] *({name}) *[│┃]", line):
            return terminal.screen.buffer[y][found.start(1)]
    raise AssertionError(terminal.text)


def fills_the_picture(terminal):
    used = [line for line in terminal.lines if line.strip()]
    return max(map(len, used)) >= terminal.screen.columns * 3 / 4 and len(used) >= 35


@pytest.mark.parametrize(("count", "columns", "rows"), with_repeats(UNLIKE_TABLES, TABLES))
def test_both_screens_in_mid_turn_at_the_bell_and_at_the_finish(yacht, count, columns, rows):
    names, size = NAMES[:count], {"columns": columns, "rows": rows}
    has_panels = count < 8 or columns > 80
    yacht("play Ann", stdin="\n".join(full_rounds("Ann")))
    yacht("play", *names, stdin="\n".join(full_rounds(names, BOXES[:11])))
    with Terminal("play", **size) as table, Terminal("card", "--watch", **size) as watcher:
        table.wait_for("Ann>")
        table.enter("44426\r444+46\rtimer 600", "the clock is running")
        assert table.row("Total") == ["32"] * count
        assert table.row("Yacht") == ["(0)", *"·" * (count - 1)]
        assert heading_of(table, "Ann").reverse
        if has_panels:
            assert "Ann kept 4 4 4: 1 throw left" in table.words
            assert pips_on(table) == 22
            assert "Ann 44446 throw 2" in table.words
        if count == 1:
            table.wait_for(lambda: re.search(r"Best 32 \S* ?needs 1 .* Average 32.0", table.words))
        else:
            assert ("level" if has_panels else "=1st") in table.words

        watcher.wait_for(lambda: re.search(r"9:\d\d left", watcher.text))
        assert watcher.row("Now") == ["44446", *["to go"] * (count - 1)]
        if has_panels:
            assert large_scale(watcher, "32") >= (2 if columns == 200 else 1)
            watcher.wait_for(lambda: large_scale(watcher, "9:"))
        assert columns < 200 or fills_the_picture(watcher)

        table.enter("timer 0.1", "HANDS OFF THE DICE!")
        assert table.row("Total") == ["32"] * count
        watcher.wait_for("HANDS OFF THE DICE!")
        assert rows == 24 or large_scale(table, "Hands off!")
        assert columns < 200 or fills_the_picture(watcher)

        yacht.enter("Ann 44444 yacht", *(f"{name} scratch yacht" for name in names[1:]))
        for screen in (table, watcher):
            screen.wait_for(f"Ann {'wins' if names[1:] else 'finishes'} with 82 points.")
            assert large_scale(screen, "Ann wins" if names[1:] else "82")
            assert "Best turn: Ann, with 50 in Yacht in round 12." in screen.words
            assert all(re.search(f"{name}:? 32", screen.words) for name in names[1:])
        assert "print" in table.lines[-3]
        assert columns < 200 or fills_the_picture(watcher)
        table.enter("card", lambda: "Little Straight" in table.text)
        assert table.row("Total") == ["82", *["32"] * (count - 1)]


@pytest.mark.parametrize("env", [{}, {"NO_COLOR": "1"}])
def test_hits_misses_zeros_and_the_box_just_filled_differ_without_colour(env):
    with Terminal("play", "Ann", "Bob", "Cy", "Di", env=env) as table:
        table.wait_for("Ann>")
        table.enter("66123 6s*\r12345 6s*\r12345 6s", "Di>")
        assert table.row("Sixes") == ["24*", "× 0*", "0", "·"]
        marks = [table.cell(mark, line_with="24*") for mark in ("24*", "×", " 0 ")]
        assert [cell.reverse for cell in marks] == [False, False, True]
        assert (marks[0].fg == marks[1].fg) == bool(env)
        assert [heading_of(table, name).reverse for name in ("Cy", "Di")] == [False, True]
        assert re.search(r"1 Ann 24 leads .* =2 Bob 0 -24", table.words)
        table.enter("undo", "Undone")
        assert table.cell("×", line_with="24*").reverse


def test_moments_are_announced_on_both_screens_until_the_next_entry(yacht):
    yacht("new Ann Bob")
    size = {"columns": 120, "rows": 40}
    with Terminal("play", **size) as table, Terminal("card", "--watch", **size) as watcher:
        table.wait_for("Ann>")
        watcher.wait_for("Round 1")
        for line, sentence, headline in [
            ("Ann 6s*", "Called!", "Sixes"),
            ("66123 6s", "Call hit!", "hit!"),
            ("Bob 33333 5k", "Yacht! Five alike for Bob. Bob takes the lead, by 26!", "Yacht!"),
            ("Ann 12346 5k*", "Call missed!", "missed"),
        ]:
            table.type(f"{line}\r")
            for screen in (table, watcher):
                screen.wait_for(sentence)
                assert screen.cell(sentence[:6]).reverse
                assert large_scale(screen, headline)
        table.enter("undo", "Undone")
        assert "Call missed" not in table.text


def test_the_television_shows_a_call_and_who_is_to_go_in_large_letters_and_follows_its_window(
    yacht,
):
    yacht("play", "Ann", "Bob", "Cy Featherstonehaugh", stdin="Ann 66666 6s\nBob 5s*")
    with Terminal("card", "--watch", columns=200, rows=50) as watcher:
        watcher.wait_for("Latest")
        assert all(large_scale(watcher, words) for words in ("Calls Fives", "to go", "Ann", "Cy"))
        at_first, before = large_scale(watcher, "30"), watcher.lines
        watcher.resize(80, 24)
        watcher.wait_for("CALLED Fives")
        assert 0 < large_scale(watcher, "30") < at_first
        watcher.resize(200, 50)
        watcher.wait_for(lambda: watcher.lines == before)


def test_the_tie_break_is_told_once_in_dice_on_a_screen_and_in_words_in_print(yacht):
    yacht("import", EXAMPLES / "called-game.txt")
    with Terminal("play") as table, Terminal("standings") as printed:
        table.wait_for("Game over>")
        printed.finish()
        assert large_scale(table, "Bob wins") and large_scale(printed, "Bob wins")
        assert re.search("Throw 1 +Throw 2", table.text)
        assert [it.text.count("●") for it in (table, printed)] == [4 + 4 + 6 + 2, 0]
        assert [it.text.count("Tie-break") for it in (table, printed)] == [0, 1]


@pytest.mark.parametrize("arguments", [["play"], ["card", "--watch"]])
def test_an_ascii_terminal_gets_a_stand_in_for_every_mark(yacht, arguments):
    yacht("play Ann Bob", stdin="Ann 12345 6s*\nBob 66666 6s*\nAnn 44426")
    env = {"PYTHONIOENCODING": "ascii"}
    with Terminal(*arguments, columns=200, rows=50, env=env) as terminal:
        terminal.wait_for("Latest")
        assert (terminal.row("Sixes"), "?" in terminal.text) == (["x 0*", "60*"], False)
        yacht.enter(*full_rounds("Ann Bob", [box for box in BOXES if box != "sixes"]))
        terminal.wait_for("Bob wins")
        assert ("####" in terminal.text, "?" in terminal.text) == (True, False)


def test_a_small_finish_is_one_page_and_the_card_is_a_key_away(yacht):
    yacht("import", EXAMPLES / "called-game.txt")
    with Terminal("play") as table:
        table.wait_for("Game over>")
        assert "Page" not in table.text
        table.type(PAGE_DOWN, "Page 2 of 2")
        assert table.row("Place") == ["3rd", "1st", "2nd"]


def test_print_leaves_the_prompt_free_while_the_browser_stays_open(yacht, tmp_path):
    flag = tmp_path / "browser is open"
    flag.touch()
    script = tmp_path / "browser.py"
    wait = f"time.sleep(0.1 * os.path.exists({str(flag)!r}))"
    script.write_text(f"import os, time\nfor _ in range(1200):\n    {wait}")
    with Terminal("play", "Ann", env={"BROWSER": f'"{sys.executable}" "{script}" %s'}) as table:
        table.wait_for("Ann>")
        table.enter("print", "asked your browser")
        assert str(Path("sheets/yacht-game-1.html")) in "".join(table.lines)
        table.enter("44441 4s", "Ann scores 16")
    flag.unlink()


def test_redrawing_only_the_changes_leaves_what_a_fresh_drawing_would():
    def picture():
        cells = [table.screen.buffer[y][x] for y in range(40) for x in range(120)]
        return [cell if cell.data != " " or cell.reverse else None for cell in cells]

    with Terminal("play", "Ann", "Bob", "Cy", columns=120, rows=40) as table:
        table.wait_for("Ann>")
        for line, reply in [
            *(("Bob 6s*", "Called!"), ("66666", "Yacht!"), ("help", "final dice"), ("", "Latest")),
            *(("6s", "Call hit"), ("1234 ss", "Refused"), ("Cy 12345 ss", "If dropped")),
            ("drop", "Cy scores"),
        ]:
            table.enter(line, reply)
        step_by_step = picture()
        table.resize(121, 40)
        table.wait_for(lambda: len(table.lines[0]) == 121)
        table.resize(120, 40)
        table.wait_for(lambda: table.lines[0].endswith("doubled") and table.lines[-1] == "Ann>")
        assert picture() == step_by_step
