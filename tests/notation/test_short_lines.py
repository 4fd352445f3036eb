"""Points, stars, initials, natural words and mends without flags."""

import pytest

from scorekeeper.engine.boxes import BIG_STRAIGHT, CHOICE, FIVES, FOURS, FULL_HOUSE, SIXES, YACHT
from scorekeeper.engine.dice import Throw
from scorekeeper.engine.events import (
    Called,
    Fixed,
    FixedCall,
    FixedThrow,
    Joined,
    Left,
    Placed,
    Renamed,
    Reseated,
    Scored,
    TakenBack,
    Threw,
)
from scorekeeper.engine.log import Travel
from scorekeeper.errors import MalformedError
from scorekeeper.notation.lines import read_line
from tests.games import enter, refusal, suggestions, table

GAME = table("Ann Bob Cy Fullerton").game
DICE = Throw((1, 2, 3, 6, 6))
FORMS = {
    "Bob fours 12|Bob 12 4s|b 4s 12|Bob scores 12 in Fours|score Bob ４s １２": (
        Scored(1, None, FOURS, 12)
    ),
    "Bob yacht 0|Bob scratch yacht|scratch b ya|score Bob yacht scratch|Bob zero 5k": (
        Scored(1, None, YACHT, 0)
    ),
    "Bob 6s*|Bob calls sixes|b 6s *|Bob called sixes|call Bob 6s*": Called(1, SIXES),
    "Bob 66123 6s*|Bob 66123 sixes called|b 6s* 6 6 1 2 3|score Bob called 6s 66123": (
        Scored(1, DICE, SIXES, called=True)
    ),
    "Bob 6s* 12|Bob 6s 24*|Bob 24 * 6s|Bob 6s* 24*|Bob 12 sixes called": (
        Scored(1, None, SIXES, 12, called=True)
    ),
    "b 66123|Bob throws 66123|b throws 66123": Threw(1, DICE),
    "c 66123": Threw(2, DICE),
    "ch 22|22 c": Scored(0, None, CHOICE, 22),
    "b|bs": Scored(0, None, BIG_STRAIGHT),
    "Bob leaves": Left(1),
    "Di joins|add Di": Joined("Di"),
    "rename Ann to Annie|Ann rename TO Annie": Renamed(0, "Annie"),
    "rename Ann, To Lam|rename Ann to To Lam": Renamed(0, "To Lam"),
    "rename Ann To": Renamed(0, "To"),
    "undo Bob|undo b|Bob undo": TakenBack(1),
    "undo 2": Travel("undo", 2),
    "fix Bob 66123|fix b 6 6 1 2 3|fix Bob --dice 66123": FixedThrow(1, DICE),
    "fix Bob call 5s|Bob fix call fives": FixedCall(1, FIVES),
    "fix Bob no call|fix Bob not called": FixedCall(1, None),
    "fix Bob 4s 66123|fix Bob 66123 4s|fix Bob 4s to 66123": Fixed(1, FOURS, DICE),
    "fix Bob 4s 12|fix Bob 4s --points 12": Fixed(1, FOURS, points=12),
    "fix Bob 4s to full house": Fixed(1, FOURS, to=FULL_HOUSE),
    "fix Bob 4s called|fix Bob 4s*": Fixed(1, FOURS, called=True),
    "fix Bob 4s not called|fix Bob 4s no call": Fixed(1, FOURS, called=False),
    "fix Bob 4s to Cy|fix Bob 4s --player c|fix Bob 4s --to Cy": Fixed(1, FOURS, owner=2),
    "fix Bob 4s 66123 to 6s called to a": Fixed(1, FOURS, DICE, SIXES, True, owner=0),
    "reseat Bob Fullerton Ann Cy|reseat b, f, a, c": Reseated((1, 3, 0, 2)),
    "timeup Bob 66123|Bob timeup 66123": Placed(1, DICE),
}


@pytest.mark.parametrize(
    ("line", "entry"), [(line, entry) for key, entry in FORMS.items() for line in key.split("|")]
)
def test_a_line_is_read_as_its_entry(line, entry):
    assert read_line(line, GAME) == entry


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("c 22", "line_too_few_dice"),
        ("Ann 24*", "line_no_call_no_box"),
        ("Ann 66123*", "line_call_needs_a_box"),
        ("Ann 44441 4s 12", "line_other_points"),
        ("Ann 44441 scratch 4s", "line_other_points"),
        ("Ann call 6s 66123", "line_usage_call"),
        ("fix Ann call", "line_usage_fix"),
        ("fix Ann 4s to Zed", "line_unknown_word"),
        ("fix Ann 4s to", "line_usage_fix"),
        ("fix Ann 4s called not called", "line_called_and_not"),
        ("fix Ann 4s 12 --dice 44441", "not_five_dice"),
        ("fix Ann 4s --points many", "line_unknown_word"),
        ("reseat", "line_usage_reseat"),
    ],
)
def test_a_malformed_line_is_refused_by_cause(line, code):
    with pytest.raises(MalformedError) as refused:
        read_line(line, GAME)
    assert refused.value.reason.code == code


@pytest.mark.parametrize("line", ["ch 44441", "full house 19"])
def test_a_boxs_whole_spelling_is_never_taken_for_a_player(line):
    assert refusal(line, "Ann Charlie Fullerton").reason.code == "line_whose"


def test_a_fix_never_guesses_between_a_player_and_a_box():
    offered = suggestions(refusal("23456 4s / fix Ann 4s to b"))
    assert offered == ["fix Ann fours to big straight", "fix Ann fours to Bob"]


@pytest.mark.parametrize("initial", "abcdefghijklmnopqrstuvwxyz")
def test_every_initial_works(initial):
    game = table(["Ørjan", f"{initial.upper()}ee"]).game
    assert read_line(f"{initial} 66123", game) == Threw(1, DICE)
    assert read_line(f"{initial} 6s*", game) == Called(1, SIXES)
    assert read_line(f"{initial} 12 6s", game) == Scored(1, None, SIXES, 12)
    assert read_line(f"{initial} score", game) == Scored(1)


def test_an_initial_is_not_shared_with_a_player_who_has_left():
    game = enter(table("Ann Bea Bob"), "Bea leaves").game
    assert read_line("b 66123 6s", game) == Scored(2, DICE, SIXES)


@pytest.mark.parametrize("name", ["Scratch", "Add", "Calls", "Leaves", "Reseat", "Called", "Zero"])
def test_a_new_word_yields_to_a_players_name(name):
    game = table(["Ann", name]).game
    assert read_line(f"{name} yacht", game) == Scored(1, None, YACHT)
    assert read_line(f"{name} 6s 12", game) == Scored(1, None, SIXES, 12)
    assert read_line(f"fix Ann 4s to {name}", game) == Fixed(0, FOURS, owner=1)
    assert read_line(f"undo {name}", game) == TakenBack(1)


@pytest.mark.parametrize("title", ["Yacht 50", "Yacht scores", "Yacht *", "Add up", "Gran joins"])
def test_a_title_that_reads_like_one_of_these_lines_is_still_a_title(yacht, title):
    assert "skipped as a title" in yacht("replay -", stdin=f"{title}\nplayers: Ann").err


def test_the_commands_take_the_same_words(yacht):
    yacht("new Ann Bob")
    for command in (
        *("score Ann 66123 sixes called", "score Bob scratch yacht", "add Cy", "scratch Cy 1s"),
        *("reseat Cy Ann Bob", "score Cy 4s 8", "fix Cy 4s --points 12", "score Bob 5s 5"),
        *("undo Bob", "fix Cy 4s --player Bob", "throw Cy 12345", "timeup Cy 66666"),
    ):
        yacht(command)
    yacht("rename", "Ann", "to", "Mary Lou")
    yacht("rename", "Bob", "To Lam")
    totals = {each["name"]: each["total"] for each in yacht.json()["players"]}
    assert totals == {"Cy": 50, "Mary Lou": 24, "To Lam": 12}
    assert yacht.attempt("undo 0").code == 2
