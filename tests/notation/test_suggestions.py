"""A typo gets a suggestion, and a word that means something else gets none."""

import pytest

from scorekeeper.errors import YachtError
from tests.games import enter, table


def refusal(line):
    with pytest.raises(YachtError) as refused:
        enter(table(), line)
    return str(refused.value)


@pytest.mark.parametrize(
    "line",
    [
        *("33345 three of a kind", "33345 3 of a kind", "33345 3k", "33345 3oak", "33345 7s"),
        *("33445 two pairs", "33445 pair", "33445 two of a kind", "66666 six of a kind"),
        *("Bob goes", "Bob is done", "Bob wins", "Bob loses", "Ann bonus"),
        *("12345 full straight", "12345 sevens", "Sam 44441 4s", "leave Al", "hello", "oops"),
    ],
)
def test_no_far_fetched_suggestion(line):
    assert "did you mean" not in refusal(line).lower()


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        *(("66666 yatch", "Yacht"), ("66666 sixs", "Sixes"), ("66666 chioce", "Choice")),
        *(("22333 ful huose", "Full House"), ("44441 4 of a knid", "Four of a Kind")),
        *(("44441 dours", "Fours"), ("leave Bbo", "Bob"), ("Anne 44441 4s", "Ann")),
    ],
)
def test_a_typo_gets_its_word(line, meant):
    assert f"did you mean {meant}?" in refusal(line)


@pytest.mark.parametrize(
    ("word", "is_typo"), [("scoer", True), ("remove", False), ("hunting", False)]
)
def test_the_same_goes_for_a_command_in_a_shell(yacht, word, is_typo):
    result = yacht.attempt(word)
    assert (result.code, "did you mean" in result.err.lower()) == (2, is_typo)
