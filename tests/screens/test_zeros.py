"""A zero stands, and its confirmation gives the fix to a box that its dice make."""

import shlex

import pytest

from scorekeeper.terminal.confirmations import brief_confirmation
from scorekeeper.terminal.moments import moments_of
from scorekeeper.terminal.widgets.text import Unbroken
from tests.games import card, enter, table
from tests.terminal import Terminal


def solo(lines, rules):
    return enter(table("Ann", rules), *lines.split(" / "))


def offered(log):
    entry = log.steps[-1].event
    lines = brief_confirmation(entry, log.changes_by(entry))
    return [line.plain.strip() for line in lines if isinstance(line, Unbroken)]


@pytest.mark.parametrize(
    ("lines", "rules", "box", "points"),
    [
        ("12345 bs", "calls", "little_straight", 30),
        ("23456 / ones", "calls", "big_straight", 30),
        ("22333 / scratch yacht", "calls", "full_house", 13),
        ("44444 fh", "calls", "yacht", 50),
        ("yacht 0 / 44444 fh", "calls", "four_of_a_kind", 16),
        ("12345 sixes", "yahtzee", "big_straight", 40),
        ("66612 fh", "yahtzee", "three_of_a_kind", 21),
        ("33551 fh", "yatzy", "two_pairs", 16),
    ],
)
def test_the_fix_moves_a_zero_to_the_best_box_that_its_dice_make(lines, rules, box, points):
    log = solo(lines, rules)
    assert card(log, "Ann")["total"] == 0
    (line,) = offered(log)
    assert card(enter(log, line), "Ann")["boxes"][box]["points"] == points


@pytest.mark.parametrize(
    ("lines", "rules"),
    [
        ("12346 bs", "calls"),
        ("66123 fh", "yatzy"),
        ("12345 ones", "calls"),
        ("12345 ss / 12345 bs", "calls"),
        ("12345 bs*", "calls"),
        ("call bs / 12345 / timeup", "calls"),
        ("bs 0", "calls"),
        ("23456 / bs 0", "calls"),
    ],
)
def test_other_turns_get_no_fix(lines, rules):
    assert offered(solo(lines, rules)) == []


def test_a_shell_gets_a_command_and_the_prompt_a_line_and_neither_is_wrapped(yacht, monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    yacht("new Annabella Bartholomew")
    command = "yacht fix Annabella big straight to little straight"
    assert f"  {command}" in yacht("score 12345 bs").out.splitlines()
    line = "fix Bartholomew big straight to little straight"
    assert f"  {line}" in yacht("play", stdin="12345 bs").out.splitlines()
    yacht(*shlex.split(command)[1:])
    yacht.enter(line)
    assert [player["total"] for player in yacht.json()["players"]] == [30, 30]


@pytest.mark.parametrize(
    ("lines", "rules", "headlines"),
    [
        ("44444 fh", "calls", []),
        ("44444 ones*", "calls", ["Call missed"]),
        ("44444", "calls", ["Yacht!"]),
        ("44444 fours", "calls", ["Yacht!"]),
    ],
)
def test_five_alike_is_not_cheered_over_a_zero(lines, rules, headlines):
    assert [moment.headline for moment in moments_of(solo(lines, rules).steps[-1])] == headlines


def test_a_zero_that_earns_a_bonus_is_cheered():
    log = enter(table("Ann", extra_yacht=100), "yacht 50", "44444 ones")
    assert [moment.headline for moment in moments_of(log.steps[-1])] == ["Yacht! +100"]


@pytest.mark.parametrize("rules", ["calls", "yatzy"])
def test_the_fix_has_a_row_of_its_own_under_the_card(yacht, rules):
    yacht(f"new Ann Bob --rules {rules}")
    (line,) = offered(solo("12345 bs", rules))
    with Terminal("play", columns=80, rows=24) as terminal:
        terminal.wait_for("Sixes")
        terminal.enter("12345 bs", line)
        assert f"  {line}" in terminal.lines
