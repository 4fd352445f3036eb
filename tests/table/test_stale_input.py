"""A line that was begun before another terminal's entry."""

import pytest

from scorekeeper.table.stale_input import StaleInputError, require_same_target
from tests.games import enter, table, tied


def three():
    return tied("Ann Bob Cy")


def begun():
    return enter(table(), "Ann 44441 4s", "Bob 12345 ss", "Ann 66123")


def check(log, line, meanwhile):
    begun_on = log.game
    require_same_target(line, begun_on, enter(log, *meanwhile.split("|")).game)


@pytest.mark.parametrize(
    ("game", "line", "meanwhile"),
    [
        (three, "5", "tiebreak Ann 2"),
        (three, "tiebreak 5", "leave Ann"),
        (three, "Ann 5", "tiebreak Ann 2 Bob 2 Cy 2"),
        (three, "tiebreak Bob 1 Ann 5", "Ann 2"),
        (three, "44441", "undo"),
        (three, "timeup", "undo"),
        (lambda: enter(three(), "undo"), "5", "redo"),
        (lambda: enter(tied(rules="classic")), "44441 5k", "undo"),
        (table, "44441 4s", "12345 ss"),
        (table, "6s*", "Bob 12345"),
        (table, "timeup", "12345 ss|12345 ss"),
        (begun, "Ann 6s", "Ann 12345"),
        (begun, "Ann 66663", "Ann 6s"),
        (begun, "undo", "Bob 12345"),
        (begun, "undo Ann", "Ann 66663"),
        (begun, "fix Ann 66124", "Ann 66663"),
        (begun, "fix Ann 4s to ch", "fix Ann 4s to ch|Ann 4s"),
        (begun, "leave Bob", "rename Bob Cy|rename Ann Bob"),
        (begun, "rename Bob Jo", "rename Bob Cy|rename Ann Bob"),
        (begun, "reseat Bob Ann", "rename Bob Cy|rename Ann Bob|rename Cy Ann"),
    ],
)
def test_a_line_that_would_land_elsewhere_gets_the_warning(game, line, meanwhile):
    with pytest.raises(StaleInputError):
        check(game(), line, meanwhile)


@pytest.mark.parametrize(
    ("game", "line", "meanwhile"),
    [
        (three, "Cy 5", "tiebreak Ann 2"),
        (table, "Bob 44441 4s", "Ann 12345 ss"),
        (table, "Bob 44441 4s", "reseat Bob Ann"),
        (table, "Cy 44441 4s", "join Cy"),
        (table, "join Cy", "12345 ss"),
        (begun, "fix Bob ss 0", "Ann 6s"),
        (begun, "leave Bob", "Ann 6s"),
    ],
)
def test_a_line_that_still_lands_where_it_was_meant_gets_none(game, line, meanwhile):
    assert check(game(), line, meanwhile) is None
