"""Undo and the mends that a phone can make, at the server."""

import pytest

from tests import naive
from tests.games import full_rounds
from tests.phones.clients import Client
from tests.phones.test_taps import player, points, ring
from tests.table.tables import new_table

ROUND_1 = ["Ann 44426 fours", "Bob 12345 ss", "Cy 12345 ss"]


def enter(table, *lines):
    for line in lines:
        assert table.submit(line).saved, line


def card(table, name):
    return [(turn.box.key, turn.points) for turn in player(table, name).turns]


def undo_of(phone, name):
    """What Undo would do, in a word or two."""
    undo = phone.seat(name)["undo"] or {}
    return undo.get("takes") or undo.get("mends")


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ([], None),
        (["Ann call 6s"], "call of Sixes"),
        (["Ann 44426", "Bob 12345"], "throw 24446"),
        (["Ann 44426", "Ann keep 444"], "keep 444"),
        (ROUND_1, "12 in Fours"),
        ([*ROUND_1, "Bob 66123", "undo Bob"], "12 in Fours"),
        ([*ROUND_1, "Bob call 6s"], "fours"),
        ([*ROUND_1, "Bob 66123 6s"], "fours"),
        ([*ROUND_1, "Ann 66123 6s", "undo Ann"], "fours"),
        ([*ROUND_1, "timeup"], "fours"),
        (["Ann 66123", "timeup"], "choice"),
        (["Ann call 6s", "timeup"], None),
    ],
)
def test_undo_takes_back_only_the_moment_just_past(phones, table, lines, expected):
    ann = Client(phones.address, "Ann")
    enter(table, *lines)
    assert undo_of(ann, "Ann") == expected
    is_taken_back = " " in (expected or "")  # or else it is a box to mend
    assert (ann.tap("undo", "Ann").status == 200) == is_taken_back
    assert table.load().log.position == len(lines) + is_taken_back


@pytest.mark.parametrize("rest_of_the_round", [[], ROUND_1[1:]])
def test_after_the_bell_undo_opens_a_mend_and_lifts_nothing(phones, table, rest_of_the_round):
    ann = Client(phones.address, "Ann")
    enter(table, ROUND_1[0])
    ring(table)
    enter(table, *rest_of_the_round)
    clock = table.clock.read()
    assert undo_of(ann, "Ann") == "fours"
    assert "Tap a filled box" in ann.tap("undo", "Ann").why
    assert ann.tap("move", "Ann", box="fours", to="choice").status == 200
    assert (card(table, "Ann"), table.clock.read()) == ([("choice", 20)], clock)


def test_once_the_next_rounds_clock_runs_undo_opens_a_mend(phones, table):
    ann = Client(phones.address, "Ann")
    enter(table, *ROUND_1)
    table.clock.obey("3000")
    assert undo_of(ann, "Ann") == "fours"


def test_in_seat_order_a_shared_phone_goes_back_in_the_order_of_entry(serve, tmp_path):
    table = new_table(tmp_path / "home", "Ann Bob", "classic")
    both = Client(serve(table).address, "Ann", "Bob")
    enter(table, "Ann 11123 1s", "Bob 66666 yacht", "Ann 44426 fours", "Bob 12345")

    def latest():
        return max(both.state()["seats"], key=lambda seat: seat["undo"]["position"])["id"]

    for name in ("Bob", "Ann"):
        assert latest() == name.lower()
        assert both.tap("undo", name).status == 200
    assert (card(table, "Ann"), card(table, "Bob")) == ([("ones", 3)], [("yacht", 50)])
    assert (latest(), undo_of(both, "Bob")) == ("bob", "yacht")


def test_in_a_tie_break_undo_takes_back_a_die_and_never_a_box(phones, table):
    enter(table, *full_rounds("Ann Bob Cy"))
    both = Client(phones.address, "Ann", "Bob")
    both.tap("tiebreak", "Ann", die=2)
    assert undo_of(both, "Bob") == naive.BOXES[-1]
    undo = both.written("undo", "Ann")
    assert [both.send(undo).status for _ in range(2)] == [200, 200]
    assert (player(table, "Ann").tie_break_dice, player(table, "Ann").done) == ((), True)


def test_no_tap_takes_away_a_winner_who_has_been_announced(phones, table):
    enter(table, *full_rounds("Ann Bob Cy"), "tiebreak Bob 1 Cy 2")
    ann = Client(phones.address, "Ann")
    ann.tap("tiebreak", "Ann", die=6)
    position = table.load().log.position
    for answer in (ann.tap("undo", "Ann"), ann.tap("menddice", "Ann", box="ones", dice="23456")):
        assert answer.is_proposed
    assert "The game is over" in ann.tap("throw", "Ann", dice="12345").why
    assert table.load().log.position == position


def test_each_choice_shows_the_total_that_it_gives_and_later_turns_stand(phones, table):
    enter(table, *ROUND_1, "Ann 66621 sixes", "Bob 11123 1s", "Cy 11123 1s", "Ann 55512")
    ann = Client(phones.address, "Ann")
    choices = ann.choices("Ann", "fours")
    assert set(choices["moves"]) == set(naive.BOXES) - {"fours"}
    offered = [
        *(("move", {"to": box}, total) for box, total in choices["moves"].items()),
        *(("mendpoints", {"points": it["points"]}, it["total"]) for it in choices["amounts"]),
        ("mendcall", {"called": True}, choices["called"]),
    ]
    for do, fields, total in offered:
        assert ann.tap(do, "Ann", box="fours", **fields).status == 200
        assert (points(table, "Ann"), len(player(table, "Ann").throws)) == (total, 1)
        table.submit("undo")
    assert (choices["moves"]["choice"], choices["moves"]["sixes"], choices["called"]) == (38, 6, 42)


def test_points_that_do_not_fit_another_box_are_asked_for_again(phones, table):
    enter(table, "Ann fives 20")
    ann = Client(phones.address, "Ann")
    assert ann.choices("Ann", "fives")["moves"]["yacht"] is None
    assert [it["total"] for it in ann.choices("Ann", "fives", "yacht")["amounts"]] == [0, 50]
    ann.tap("mendpoints", "Ann", box="fives", to="yacht", points=50)
    assert card(table, "Ann") == [("yacht", 50)]


@pytest.mark.parametrize(
    ("dice", "expected"), [("66666", ("choice", 30)), ("23456", ("big_straight", 30))]
)
def test_a_turn_that_the_bell_placed_is_placed_again_among_the_open_boxes(
    phones, table, dice, expected
):
    enter(table, "timeup Ann 66123", *ROUND_1[1:], "Ann 11111 yacht", "Bob 11123 1s")
    enter(table, "Cy 11123 1s", "Ann 12345 sixes")
    ann = Client(phones.address, "Ann")
    assert "only its dice" in ann.tap("move", "Ann", box="choice", to="ones").why
    assert "only its dice" in ann.tap("move", "Ann", box="yacht", to="choice").why
    ann.tap("menddice", "Ann", box="choice", dice=dice)
    assert card(table, "Ann") == [expected, ("yacht", 50), ("sixes", 0)]


def test_points_that_may_be_five_alike_come_with_both_totals(serve, tmp_path):
    table = new_table(tmp_path / "home", "Ann", "yahtzee")
    enter(table, "44441 fours", "66666 yahtzee")
    ann = Client(serve(table).address, "Ann")
    zero, forty = ann.seat("Ann")["amounts"]["big_straight"]
    assert (zero["ifFiveAlike"], forty["total"], forty["ifFiveAlike"]) == (None, 106, 206)
    ann.tap("points", "Ann", box="big_straight", points=40, five_alike=True)
    assert points(table, "Ann") == 206
    ann.tap("mendpoints", "Ann", box="big_straight", points=40, five_alike=False)
    assert points(table, "Ann") == 106


def test_a_mend_for_a_card_that_has_changed_is_refused(phones, table):
    enter(table, ROUND_1[0])
    ann = Client(phones.address, "Ann")
    move = ann.written("move", "Ann", box="fours", to="choice")
    enter(table, "fix Ann fours 44441")
    assert ann.send(move).status == 409


def test_everyone_is_told_of_each_mend_and_who_made_it_until_the_round_ends(phones, table):
    ann, watcher = Client(phones.address, "Ann"), Client(phones.address)
    enter(table, *ROUND_1[:2], "fix Bob ss to choice")
    ann.tap("move", "Ann", box="fours", to="twos")
    assert [each["text"] for each in watcher.state()["table"]["mends"]] == [
        "Mended at the laptop for Bob: 30 in Little Straight is now 15 in Choice.",
        "Mended on Ann’s phone: 12 in Fours is now 2 in Twos.",
    ]
    enter(table, ROUND_1[2])
    assert watcher.state()["table"]["mends"] == []
