import pytest

from scorekeeper.engine.order import waiting
from scorekeeper.engine.summary import summarise
from tests.engine.refusing import refused
from tests.games import BOX, card, enter, full_rounds, places, table, tied
from tests.naive import BOXES


def test_a_fix_swaps_filled_boxes_and_a_call_follows_its_turn():
    log = enter(table("Ann"), "call 4s", "55551 4s", "44441 5s", "fix Ann 4s --to 5s")
    assert card(log, "Ann")["boxes"] == {
        "fives": {"dice": [1, 5, 5, 5, 5], "called": True, "points": 40},
        "fours": {"dice": [1, 4, 4, 4, 4], "called": False, "points": 16},
    }


@pytest.mark.parametrize(("dice", "kept"), [("44442", (4, 4, 4)), ("12345", None)])
def test_fixed_dice_keep_the_recorded_keep_only_if_it_fits(dice, kept):
    log = enter(table("Ann"), "44426", "444+41 4s", f"fix Ann 4s --dice {dice}")
    assert log.game.players[0].turns[0].throws[-1].kept == kept


@pytest.mark.parametrize(
    ("log", "line", "code", "values"),
    [
        (table(), "fix Ann 4s --dice 44441", "nothing_to_fix", {"box": BOX["fours"]}),
        (tied(), "fix Ann yacht --called", "last_box_not_callable", {}),
        (tied(rules="classic"), "fix Ann ones --called", "no_calls", {}),
        (
            enter(table("Ann"), "44441 4s", "call 5s"),
            "fix Ann 4s --to 5s",
            "fix_to_called_box",
            {"box": BOX["fives"]},
        ),
        (enter(table("Ann"), "44426", "44441 4s"), "fix Ann 4s --dice 55+555", "cannot_keep", {}),
        (table(), "join ANN", "name_taken", {}),
        (table(["Zoë"]), "join Zoe\u0308", "name_taken", {}),
        (table(), "rename Ann bob", "name_taken", {}),
        (table("A B C D E F G H"), "join I", "table_full", {"most": 8}),
        (enter(table(), "leave Bob"), "leave Ann", "last_player", {}),
        (enter(table(), "leave Bob"), "leave Bob", "has_left", {"player": "Bob"}),
        (enter(table(), "leave Bob"), "Bob 12345", "has_left", {"player": "Bob"}),
        (table(), "undo", "nothing_to_undo", {}),
        (enter(table(), "12345", "undo", "23456"), "redo", "nothing_to_redo", {}),
        (enter(table(), "12345"), "undo 2", "too_many_to_undo", {"room": 1}),
    ],
)
def test_a_change_that_would_make_an_illegal_game_is_refused(log, line, code, values):
    with refused(code, **values):
        enter(log, line)


def test_a_fix_that_changes_who_is_tied_sets_the_tie_break_aside():
    log = enter(tied("Ann Bob Cy"), "tiebreak Ann 6 Bob 2 Cy 1", "fix Cy choice --dice 11111")
    assert summarise(log.game)["waiting"] == ["Ann", "Bob"]
    assert card(log, "Ann")["tiebreak"] == []
    assert summarise(enter(log, "undo").game)["winners"] == ["Ann"]


def test_whoever_lost_a_tie_break_that_is_set_aside_throws_again():
    log = enter(tied("Ann Bob Cy"), "tiebreak Ann 6 Bob 6 Cy 1", "fix Bob choice 11111")
    assert places(log) == {"Ann": 1, "Cy": 1, "Bob": 3}
    assert summarise(log.game)["waiting"] == ["Ann", "Cy"]


def test_a_fix_that_leaves_the_tie_alone_keeps_its_dice():
    log = enter(tied(), "tiebreak Ann 6 Bob 2", "fix Bob yacht --dice 11112")
    assert summarise(log.game)["winners"] == ["Ann"]


def test_a_latecomer_catches_up_while_a_turn_already_begun_may_finish():
    log = enter(table(), *full_rounds("Ann Bob", BOXES[:2]), "Ann 12345", "join Cy")
    assert waiting(log.game) == [0, 2]
    with refused("round_already_scored", behind=["Cy"]):
        enter(log, "Bob 12345")
    enter(log, "Ann ss", *full_rounds("Cy", BOXES[:2]))
    assert waiting(log.game) == [1, 2]


def test_a_player_who_leaves_keeps_their_card_takes_no_place_and_may_return():
    log = enter(table(), "Bob 66666 yacht", "leave Bob", *full_rounds("Ann", BOXES[:3]))
    assert places(log) == {"Ann": 1, "Bob": None}
    enter(log, "join bob")
    assert places(log) == {"Bob": 1, "Ann": 2}
    assert waiting(log.game) == [1]


def test_leaving_does_not_escape_a_call():
    assert card(enter(table(), "Bob call 5k", "leave Bob", "join Bob"), "Bob")["call"] == "yacht"


def test_a_seat_that_is_left_can_be_taken():
    log = enter(table(max_players=2), "leave Bob", "join Cy")
    with refused("table_full"):
        enter(log, "join Bob")


def test_a_game_ends_when_the_only_player_with_open_boxes_leaves():
    log = enter(table(), *full_rounds("Ann Bob")[:-1], "leave Bob")
    assert summarise(log.game)["winners"] == ["Ann"]
