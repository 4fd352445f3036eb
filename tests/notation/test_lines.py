import pytest

from scorekeeper.cli.completion import complete
from scorekeeper.engine.boxes import CHOICE, FOUR_OF_A_KIND, FOURS, FULL_HOUSE, SIXES
from scorekeeper.engine.dice import Throw
from scorekeeper.engine.events import Called, Fixed, Joined, Left, Renamed, Scored, Threw, TieBreak
from scorekeeper.errors import AmbiguousError, MalformedError
from scorekeeper.notation.lines import VerbLine, read_line
from scorekeeper.notation.names import read_name
from tests.games import AWKWARD_NAMES, BOX, enter, refusal, suggestions, table

GAME = table().game
THROW = Throw((2, 4, 4, 4, 6))


@pytest.mark.parametrize(
    "dice",
    [
        *("44426", "4 4 4 2 6", "4,4,4,2,6", "4-4-4-2-6", "[4, 4, 4, 2, 6]", "4;4;4;2;6", "62444"),
        *("4\t4\t4\t2\t6", "４４４２６", "４，４，４，２，６", "⚃⚃⚃⚁⚅", "⚃ ⚃ ⚃ ⚁ ⚅", "444 26"),
    ],
)
def test_dice_are_read_in_every_form(dice):
    assert read_line(f"Bob {dice}", GAME) == Threw(1, THROW)
    assert read_line(f"{dice} 4 of a kind", GAME) == Scored(0, THROW, FOUR_OF_A_KIND)
    assert read_line(f"bob 4 of a kind {dice}", GAME) == Scored(1, THROW, FOUR_OF_A_KIND)


@pytest.mark.parametrize(
    ("box", "forms"),
    {
        "ones": "ones|1s|aces|on|ONES",
        "twos": "2s|deuces|tw",
        "threes": "3s|th",
        "fours": "4s|fours|4's",
        "fives": "5s|five|fi",
        "sixes": "6s|six",
        "full_house": "fh|house|Full House|full-house|full_house|FullHouse|fu|full  h",
        "four_of_a_kind": "4k|4oak|4 of a kind|4-of-a-kind|four of|Four of a Kind|fouro",
        "little_straight": "ss|small|short|low|small straight|low-straight|li|little",
        "big_straight": "bs|large|long|high|large straight|high straight|big",
        "choice": "ch|chance|c",
        "yacht": "5k|5oak|five of a kind|yahtzee|ya",
    }.items(),
)
def test_boxes_are_read_in_every_form(box, forms):
    for form in forms.split("|"):
        assert read_line(f"Ann 44426 {form}", GAME) == Scored(0, THROW, BOX[box]), form


@pytest.mark.parametrize(
    ("line", "entry"),
    [
        ("Bob call sixes", Called(1, SIXES)),
        ("CALL bo 6s", Called(1, SIXES)),
        ("call 6s", Called(0, SIXES)),
        ("bo throw 44426", Threw(1, THROW)),
        ("Bob 444+26", Threw(1, Throw(THROW.dice, (4, 4, 4)))),
        ("Bob 4 4 4 + 2 6", Threw(1, Throw(THROW.dice, (4, 4, 4)))),
        ("+44426", Threw(0, Throw(THROW.dice, ()))),
        ("4s", Scored(0, None, FOURS)),
        ("Bob score", Scored(1)),
        ("score 44426", Scored(0, THROW)),
        ("Bob: 44426, fours  # twelve", Scored(1, THROW, FOURS)),
        ("b 44426 4s", Scored(1, THROW, FOURS)),
        ("tiebreak a 5 Bob 3", TieBreak(((0, 5), (1, 3)))),
        ("Bob tiebreak 3", TieBreak(((1, 3),))),
        ("join Mary  Lou", Joined("Mary Lou")),
        ("Cy join", Joined("Cy")),
        ("Bob leave", Left(1)),
        ("rename b Bobby Lee", Renamed(1, "Bobby Lee")),
        ("fix Bob full house --dice 4 4 4 2 6", Fixed(1, FULL_HOUSE, THROW)),
        ("Bob fix 4s --to=ch --NOT-CALLED", Fixed(1, FOURS, None, CHOICE, False)),
    ],
)
def test_a_line_is_read_as_its_entry(line, entry):
    assert read_line(line, GAME) == entry


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("Ann 4 4 4 4 4s", "line_too_few_dice"),
        ("Ann 444444", "not_five_dice"),
        ("Ann 44447 4s", "bad_face"),
        ("Ann 4", "line_too_few_dice"),
        ("Ann 44441 4", "not_five_dice"),
        ("Ann 44426+", "all_five_kept"),
        ("Ann 4+44+26", "line_two_pluses"),
        ("Ann 44441 zzz", "line_unknown_word"),
        ("Anm 44441 fours", "line_unknown_word"),
        ("Zed 44441 fours", "line_unknown_word"),
        ("Zed fours", "line_unknown_word"),
        ("Zed call fours", "line_unknown_word"),
        ("undu", "line_unknown_word"),
        ("quit", "line_unknown_word"),
        ("Ann", "line_player_alone"),
        ("Ann call 44441", "line_usage_call"),
        ("Ann throw", "line_needs_dice_or_a_box"),
        ("Ann 44441 4s 12345", "line_not_one_turn"),
        ("tiebreak Ann", "line_usage_tiebreak"),
        ("tiebreak Ann 55", "line_not_one_die"),
        ("fix Ann 4s", "line_usage_fix"),
        ("fix Ann 4s --called --not-called", "line_called_and_not"),
        ("fix Ann 4s --called 5s", "line_usage_fix"),
        ("fix Ann 4s --dice", "line_usage_fix"),
        ("fix Ann 4s --die 44441", "line_unknown_word"),
        ("leave Ann Bob", "line_usage_leave"),
        ("timeup Ann", "line_usage_timeup"),
        ("undo Zed", "line_unknown_word"),
        ("redo Ann", "line_usage_redo"),
        ("join Cy, Di", "line_name_with_a_comma"),
        ("join Cy#2", "line_name_with_a_hash"),
        ("4" * 1001, "line_too_long"),
    ],
)
def test_a_malformed_line_is_refused_by_cause(line, code):
    with pytest.raises(MalformedError) as refused:
        read_line(line, GAME)
    assert refused.value.reason.code == code


@pytest.mark.parametrize(
    ("line", "code", "offered"),
    [
        ("44441 ls", "line_several_boxes", ["Ann 44441 little straight", "Ann 44441 big straight"]),
        ("44441 four", "line_several_boxes", ["Ann 44441 fours", "Ann 44441 four of a kind"]),
        ("an 44441 4s", "line_several_players", ["Ann 44441 fours", "Andy 44441 fours"]),
        ("leave an", "line_several_players", ["leave Ann", "leave Andy"]),
        ("ch 44441", "line_whose", ["Ann 44441 choice", "Charlie 44441"]),
    ],
)
def test_a_line_with_two_readings_is_refused_showing_both(line, code, offered):
    refused = refusal(line, "Ann Andy Charlie")
    assert isinstance(refused, AmbiguousError)
    assert (refused.reason.code, suggestions(refused)) == (code, offered)


@pytest.mark.parametrize("name", AWKWARD_NAMES)
def test_an_awkward_name_needs_no_quoting(name):
    game = table(["Mary", "Player", *AWKWARD_NAMES], "classic").game
    seat = game.names.index(name)
    assert read_line(f"{name} 4 4 4 2 6", game) == Threw(seat, THROW)
    assert read_line(f"call {name.upper()} chance", game) == Called(seat, CHOICE)
    assert read_line(f"tiebreak {name} 1 Mary 2", game) == TieBreak(((seat, 1), (0, 2)))


def test_names_match_whatever_their_apostrophe_or_unicode_form():
    game = table(AWKWARD_NAMES).game
    assert read_line("leave o’brien", game) == Left(1)
    assert read_line("leave ZOE\u0308", game) == Left(4)


def test_a_quoted_argument_is_never_joined_to_its_neighbour():
    game = table(["Ann", "Ann Lee"]).game
    assert read_line(VerbLine("rename", ["Ann", "Lee Ann"]), game) == Renamed(0, "Lee Ann")


@pytest.mark.parametrize(
    "name",
    ["", " ", "x" * 41, "12", "１２", "1 2", "a#b", "a,b", "a;b", "a\nb", "\x1b[1m"]
    + [f"a{mark}" for mark in "\u202e\u200f\u2066\udc80"],
)
def test_a_name_that_could_not_be_typed_or_shown_is_refused(name):
    with pytest.raises(MalformedError) as refusal:
        read_name(name)
    assert str(refusal.value).isprintable()


@pytest.mark.parametrize("name", ["x" * 40, "می\u200cخواهم", "👩\u200d🚀", "R2-D2", "Yacht"])
def test_names_in_any_script_are_kept_as_typed(name):
    assert read_name(name) == name


@pytest.mark.parametrize(
    ("line", "start", "options"),
    [
        ("b", 0, ["Bob"]),
        ("mary l", 0, ["Mary Lou"]),
        ("call m", 5, ["Mary Lou"]),
        ("Bob 44441 fo", 10, ["four_of_a_kind"]),
        ("ma 44441 fo", 9, ["fours", "four_of_a_kind"]),
        ("44441 ", 6, ["sixes"]),
        ("fix Bob ", 8, ["fours"]),
        ("fix Bob fours --n", 14, ["--not-called"]),
        ("stan", 0, ["standings"]),
        ("fix Bob fours --to fo", 19, ["fours", "four_of_a_kind"]),
        (
            "fix Bob fours ",
            14,
            ["--dice", "--points", "--to", "--called", "--not-called", "--player"],
        ),
        ("fix Bob fours to b", 17, ["big_straight", "Bob"]),
        ("fix Ann call fi", 13, ["fives"]),
        ("reseat Bob m", 11, ["Mary Lou"]),
        ("Bob fix ", 8, ["fours"]),
        ("tiebreak Ann 5 b", 15, ["Bob"]),
        ("throw Bob ", 10, []),
        ("hint ", 5, ["Ann", "Bob", "Mary Lou"]),
        ("odds 44425 --for y", 17, ["yacht"]),
        ("export --fo", 7, ["--format", "--force"]),
        ("help ren", 5, ["rename"]),
    ],
)
def test_completion_offers_players_and_that_players_open_boxes(line, start, options):
    game = enter(table(["Ann", "Bob", "Mary Lou"]), "Bob 44441 4s", "Ann call 6s").game
    assert complete(line, game) == (start, options)
