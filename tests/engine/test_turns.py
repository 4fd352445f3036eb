import pytest

from scorekeeper.engine.order import current_round, waiting, who_is_up
from tests.engine.refusing import refused
from tests.games import BOX, card, enter, full_rounds, table, tied
from tests.naive import BOXES


@pytest.mark.parametrize(
    ("lines", "code", "values"),
    [
        (
            ["Ann 11111", "Ann 22222", "Ann 33333", "Ann 44444"],
            "no_fourth_throw",
            {"dice": (3,) * 5},
        ),
        (
            ["Ann 11111", "Ann 22222", "Ann 33333", "Ann 44444 4s"],
            "no_fourth_throw",
            {"dice": (3,) * 5},
        ),
        (["Ann 11111 1s", "Bob 11111 1s", "Ann 11112 1s"], "box_filled", {"box": BOX["ones"]}),
        (["Ann 11111 1s", "Bob 11111 1s", "Ann call 1s"], "box_filled", {"box": BOX["ones"]}),
        (["Ann fours"], "no_dice_for_box", {"box": BOX["fours"]}),
        (["Ann 44441", "Ann score"], "box_needed", {"player": "Ann"}),
        (["Ann 44441", "Ann call 4s"], "call_after_throw", {}),
        (["Ann call 4s", "Ann call 5s"], "already_called", {"call": BOX["fours"]}),
        (["Ann call 6s", "Ann 44441 4s"], "not_the_called_box", {"call": BOX["sixes"]}),
        (["Ann 44441 4s", "Ann 12345"], "round_already_scored", {"behind": ["Bob"]}),
        (["Ann 44441 4s", "Ann call 5s"], "round_already_scored", {"behind": ["Bob"]}),
        (["Ann 444+41"], "no_earlier_throw", {}),
        (["Ann 44426", "Ann 4444+1"], "cannot_keep", {"dice": (2, 4, 4, 4, 6)}),
        (["tiebreak Ann 5"], "tie_break_too_early", {"up": "Ann"}),
    ],
)
def test_illegal_entries_are_refused_by_cause(lines, code, values):
    log = enter(table(), *lines[:-1])
    with refused(code, **values):
        enter(log, lines[-1])


def test_last_open_category_cannot_be_called():
    log = enter(table("Ann"), *full_rounds("Ann", BOXES[:10]), "call choice", "12345 choice")
    with refused("last_box_not_callable"):
        enter(log, "call yacht")


def test_classic_has_no_calls():
    with refused("no_calls"):
        enter(table(rules="classic"), "Ann call 6s")


def test_nothing_is_entered_after_the_end():
    for line in ("Ann 12345", "12345 4s", "timeup", "tiebreak Ann 4", "join Cy", "leave Bob"):
        with refused("game_over"):
            enter(tied(rules="classic"), line)


def test_dice_equal_to_the_last_throw_are_not_a_further_throw():
    log = enter(table(), "Ann 11111", "Ann 22222", "Ann 44441", "Ann 14444 4s")
    assert len(log.game.players[0].turns[0].throws) == 3


def test_a_new_keep_is_a_further_throw_even_if_the_dice_fall_the_same():
    log = enter(table(), "Ann 44426", "Ann 4442+6 4s")
    assert [throw.kept for throw in log.game.players[0].turns[0].throws] == [None, (2, 4, 4, 4)]


def test_after_a_third_throw_the_same_dice_restate_it_whatever_keep_is_typed():
    log = enter(table(), "Ann 11111", "Ann 44426", "Ann 44441", "Ann 444+41 4s")
    assert [throw.kept for throw in log.game.players[0].turns[0].throws] == [None] * 3


def test_in_seat_order_only_the_player_who_is_up_may_enter():
    log = table("Ann Bob Cy", "classic")
    with refused("not_their_turn", up="Ann"):
        enter(log, "Bob 12345")
    assert waiting(enter(log, "12345 ss").game) == [1]


def test_the_unfinished_turn_touched_last_is_up():
    log = enter(table("Ann Bob Cy"), "Cy call 6s", "Bob 12345")
    assert who_is_up(log.game) == 1
    assert who_is_up(enter(log, "ss").game) == 2
    assert who_is_up(enter(log, "66666 6s").game) == 0


def test_a_round_ends_when_everyone_has_scored():
    log = enter(table(), "Bob 12345 ss")
    assert (current_round(log.game), waiting(log.game)) == (1, [0])
    enter(log, "12345 ss")
    assert (current_round(log.game), waiting(log.game)) == (2, [0, 1])


def test_time_up_places_recorded_dice_and_spares_those_who_scored():
    log = enter(
        table("Ann Bob Cy"), "Ann call 1s", "Ann 66666", "Bob 66666", "Cy 12345 2s", "timeup"
    )
    boxes = {name: card(log, name)["boxes"] for name in ("Ann", "Bob", "Cy")}
    assert {name: [(k, b["points"]) for k, b in it.items()] for name, it in boxes.items()} == {
        "Ann": [("ones", 0)],
        "Bob": [("yacht", 50)],
        "Cy": [("twos", 2)],
    }


@pytest.mark.parametrize("line", ["Ann 44441", "Ann 44441 ones", "score Ann 44441"])
def test_after_time_up_the_next_dice_are_placed_at_once(line):
    assert list(card(enter(table(), "timeup", line), "Ann")["boxes"]) == ["choice"]


def test_after_time_up_a_call_still_binds_but_no_new_one_is_made():
    log = enter(table(), "Ann call 4s", "timeup", "Ann 44441")
    assert card(log, "Ann")["total"] == 32
    with refused("call_after_time"):
        enter(log, "Bob call 4s")
    with refused("time_already_up", players=["Bob"]):
        enter(log, "timeup")


def test_time_up_does_not_reach_into_the_next_round():
    log = enter(table(), "timeup", "Ann 44441", "Bob 44441", "Ann 12345")
    assert card(log, "Ann")["throws"] == [[1, 2, 3, 4, 5]]


def test_in_seat_order_time_is_up_for_one_player_only():
    log = enter(table(rules="classic"), "timeup", "44441", "44441")
    assert (len(card(log, "Ann")["boxes"]), card(log, "Bob")["boxes"]) == (1, {})
