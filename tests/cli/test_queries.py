"""The live prompt asks before it takes a legal line that is probably a slip."""

from random import Random

import pytest

from scorekeeper.cli.prompt import stray_enter
from scorekeeper.table.previews import Lack


def test_dice_with_no_name_after_two_calls_ask_whose_they_are(typist):
    typist.type("ann calls sixes", "bob calls fives", "66612", "done", "55512", "done")
    assert [it.line for it in typist.held.open.refusal.advice] == [
        "Ann 66612",
        "Bob 66612",
        "Cy 66612",
    ]
    typist.type("offer a")
    assert [it.line for it in typist.held.open.refusal.advice] == ["Bob 55512", "Cy 55512"]
    typist.type("offer a")
    assert (typist.totals, typist.unsaved) == ([36, 30, 0], [])


def test_a_whole_turn_typed_twice_is_not_the_next_players_too(typist):
    typist.type("44441 fours", "44441 fours", "55512 fives")
    assert (typist.totals, typist.unsaved) == ([16, 0, 0], ["44441 fours", "55512 fives"])
    typist.type("drop")
    assert (typist.totals, typist.unsaved) == ([16, 15, 0], [])


def test_it_asks_again_while_several_callers_are_left_and_loses_no_throw(typist):
    turns = ["11234", "11134", "done", "22234", "done", "55523", "done"]
    typist.type("ann calls ones", "bob calls twos", "cy calls fives", *turns)
    assert typist.unsaved == turns
    typist.type("mend")
    assert (typist.totals, typist.unsaved) == ([6, 0, 0], turns[3:])
    typist.type("mend")
    assert (typist.totals, typist.unsaved) == ([6, 12, 30], [])


@pytest.mark.parametrize(
    ("begun", "rest", "totals"),
    [
        ("44441", "33312 / threes / ann fours", [16, 15, 9]),
        ("44441", "33312 threes / ann fours", [16, 15, 9]),
        ("44441", "threes 9 / ann fours", [16, 15, 9]),
        ("calls sixes", "66612 / sixes / ann 66661 sixes", [48, 15, 18]),
    ],
)
def test_a_turn_that_was_left_open_takes_nobody_elses_line(typist, begun, rest, totals):
    typist.type(begun, "bob 55512 fives", *rest.split(" / "))
    assert (typist.totals, typist.unsaved) == ([0, 15, 0], rest.split(" / "))
    assert [it.entry.seat for it in typist.held.open.refusal.advice] == [2, 0]
    typist.type("mend")
    assert (typist.totals, typist.unsaved) == (totals, [])


@pytest.mark.parametrize(
    "lines",
    [
        "44441 / bob 55512 fives / fours",
        "44426 / keep 444 / bob 55512 fives / 41 / fours",
        "44426 / bob 55512 fives / a 44442 / 44441 / fours",
    ],
)
def test_going_back_to_a_turn_needs_no_name_if_only_its_player_fits(typist, lines):
    typist.type(*lines.split(" / "))
    assert (typist.totals, typist.unsaved) == ([16, 15, 0], [])


@pytest.mark.parametrize(
    ("lines", "mend", "totals"),
    [
        ("44426 / 44425 / 44441 / 33312 / threes", "mend", [16, 9, 0]),
        ("44426 / 44425 / 44441 / 33312 / threes", "mend ones", [1, 9, 0]),
        ("44426 / 44441 / 33612 / 33312 / 33332 / threes", "mend", [16, 12, 0]),
        ("44426 / 44441 / 33612 / keep 33 / 312 / threes", "mend 44441 choice", [17, 9, 0]),
        ("calls 5s / 22551 / 55516 / 46621 / sixes", "mend", [30, 12, 0]),
        ("44441 / 33612 keep 33 / 312 / 33332 / threes", "mend", [16, 12, 0]),
        ("calls 5s / 22551 / 55516 / 46621 / 66352 / 66462 / sixes", "mend", [30, 18, 0]),
        ("44426 / 44443 / 44441 / 55512 fives / 55552 fives", "mend", [16, 15, 20]),
    ],
)
def test_a_box_that_was_left_out_goes_in_before_the_next_players_dice(typist, lines, mend, totals):
    typist.type(*lines.split(" / "), mend)
    assert (typist.totals, typist.unsaved) == (totals, [])


@pytest.mark.parametrize(
    ("lines", "mend"),
    [
        ("44426 / 44443 / 44441 / 55512 fives / 55513 fives", "mend"),
        ("44441 fours / nice one / oops / 55512 fives / 55513 fives", "y"),
        ("44441 ones / fix ann ones to fours / ann 55512 fives / ann 55513 fives", None),
    ],
)
def test_a_line_that_may_be_right_is_never_replaced_by_one_that_is_refused(typist, lines, mend):
    typist.type(*lines.split(" / "))
    assert typist.unsaved == lines.split(" / ")[-2:]
    if mend:
        typist.type(mend)
        assert typist.totals == [16, 15, 15]


def test_a_fourth_throw_that_follows_from_the_third_is_first_offered_as_its_fix(typist):
    typist.type("44426", "44441", "44442", "44443")
    assert [it.line for it in typist.held.open.refusal.advice] == [
        "fix Ann 44443",
        "Ann 24444 fours",
        "Ann 14444 fours",
    ]


def test_a_waiting_undo_asks_if_its_player_has_had_another_entry_since(typist):
    typist.type("44426", "44447", "fours", "undo ann")
    typist.edit("44441")
    assert (typist.totals, typist.unsaved) == ([16, 0, 0], ["undo ann"])
    typist.type("")
    assert (typist.totals, typist.unsaved) == ([0, 0, 0], [])


@pytest.mark.parametrize(
    ("lines", "totals"),
    [
        ("44426 / 4441 / 44441 / oops / fours", [16, 0, 0]),
        ("44441 fours / 5552 fives / 55523 fives / oops / 66612 sixes", [16, 15, 18]),
    ],
)
def test_a_late_oops_for_a_line_that_was_retyped_loses_nothing_unasked(typist, lines, totals):
    typist.type(*lines.split(" / "), "y")
    assert (typist.totals, typist.unsaved) == (totals, [])


def test_a_box_typed_twice_is_not_offered_as_the_next_players_call(typist):
    typist.type("44441", "fours", "fours")
    refusal = typist.held.open.refusal
    assert (refusal.reason.code, refusal.advice) == ("prompt_retyped", ())


def test_dice_and_a_box_that_lack_their_space_are_understood(typist):
    typist.type("44441fours")
    assert typist.totals == [16, 0, 0]


@pytest.mark.parametrize("beep", ["why", "bob ok", "timer never"])
@pytest.mark.parametrize(("answer", "totals"), [("y", [16, 15, 18]), ("n", [15, 18, 0])])
def test_oops_after_talk_undoes_but_asks_before_the_turn_is_lost(typist, beep, answer, totals):
    typist.type("44441 fours", beep, "oops", "55512 fives", "66612 sixes")
    assert (typist.totals, typist.unsaved) == ([0, 0, 0], ["55512 fives", "66612 sixes"])
    typist.type(answer)
    assert (typist.totals, typist.unsaved) == (totals, [])


def test_one_oops_for_the_talk_and_one_for_the_line_lose_no_other_turn(typist):
    typist.type("44441 fours", "55512 fives", "why", "oops", "oops", "55515 fives", "y")
    assert (typist.totals, typist.unsaved) == ([16, 20, 0], [])


def test_oops_after_a_doubled_line_drops_only_the_double(typist):
    typist.type("ann 44441 fours", "ann 44441 fours")
    assert typist.preview("oops").text == "drop ann 44441 fours"
    typist.type("oops")
    assert typist.totals == [16, 0, 0]
    typist.type("oops")
    assert typist.totals == [0, 0, 0]


def test_the_preview_shows_a_doubt_and_promises_no_player(typist):
    typist.type("ann calls sixes", "bob calls fives")
    assert isinstance(typist.preview("66612"), Lack)
    typist.type("66612")
    assert typist.preview("") is None


def test_a_line_that_is_taken_for_the_mend_names_the_one_it_replaced(typist):
    replies = typist.type("44447 4s", "44441 4s").replies
    assert "44447 4s" in replies[0].view(80)[0].plain


@pytest.mark.parametrize("word", ["mend", "offer b", "drop"])
def test_mend_and_drop_hold_nothing_up_when_no_line_is_open(typist, word):
    assert typist.type("44441", word).refusal.reason.code == "prompt_nothing_open"
    typist.type("fours")
    assert (typist.totals, typist.unsaved) == ([16, 0, 0], [])


def test_a_box_that_pays_only_for_another_players_dice_asks_whose_it_is(typist):
    typist.type("44412", "b 66123", "fours")
    assert [it.line for it in typist.held.open.refusal.advice] == ["Bob fours", "Ann fours"]
    typist.type("offer b")
    assert typist.totals == [12, 0, 0]


def test_done_typed_twice_does_not_end_another_players_turn(typist):
    typist.type("cy 11123 1s", "a 6s*", "b 5s*", "b 55123", "a 66645", "done", "done")
    assert (typist.totals, typist.unsaved) == ([36, 0, 3], ["done"])


@pytest.mark.parametrize(("dice", "word"), [("44441", "yours"), ("12345", "shoot")])
def test_an_everyday_word_is_only_offered_as_the_box_that_it_is_near(typist, dice, word):
    typist.type(dice, word)
    assert (typist.totals, typist.unsaved) == ([0, 0, 0], [word])
    typist.type("mend")
    assert typist.totals[0] in (16, 30)


@pytest.mark.parametrize(
    ("lines", "totals"),
    [
        ("44426 / keep 444 / 41 / 66123 / sixes", [16, 12, 0]),
        ("call 2s / 63333 / 12254 / 22352 / 64612 / sixes", [12, 12, 0]),
        ("call 6s / 66666 / 55123 / 55512 / fives", [60, 15, 0]),
        ("66666 / 55512 / 55556 / fives", [50, 20, 0]),
        ("call sixes / 66666 / 55123 / fives", [60, 10, 0]),
        ("12345 / ls / oops / 55512 / 55556 / fives", [30, 20, 0]),
        ("44426 / 44441 / foyrz / drop / 55512 / fives", [16, 15, 0]),
        ("44325 / 23451 / 16235 / 23566 / 23562 / twos", [30, 4, 0]),
        ("22336 / 62543 / 64532 / 24565 / 55314 / 55532 / fives", [30, 15, 0]),
    ],
)
def test_the_first_offer_ends_the_turn_where_the_best_dice_vanish(typist, lines, totals):
    typist.type(*lines.split(" / "), "mend")
    assert (typist.totals, typist.unsaved) == (totals, [])


def test_after_a_throw_typed_twice_the_first_offer_is_the_fix(typist):
    typist.type("call 4s", "46226", "41655", "41655", "45331")
    assert typist.held.open.refusal.advice[0].line == "fix Ann 45331"


def test_the_forecast_knows_that_a_waiting_line_would_be_queried(typist):
    typist.type("ann calls 6s", "bob calls 5s", "66123", "66645")
    assert typist.open_view().if_dropped == ([], "66645")


@pytest.mark.parametrize(
    ("lines", "mend", "repeat", "totals"),
    [
        ("44426 / 4444 / fours / 44441 / fours", "44441", "44441", [16, 0, 0]),
        ("44426 / 41 / fours / 44441", "444+41", "44441", [16, 0, 0]),
        ("44441 / foyrd / 55124 / fours", "fours", "fours", [16, 0, 0]),
        ("4441 4s / 55512 5s / 44441 4s", "44441 4s", "44441 4s", [16, 15, 0]),
    ],
)
def test_a_late_retyping_is_not_another_turn_once_the_line_is_mended(
    typist, lines, mend, repeat, totals
):
    typist.type(*lines.split(" / "))
    typist.edit(mend)
    typist.type("")
    assert (typist.totals, typist.unsaved[0]) == (totals, repeat)


def test_the_next_player_may_well_choose_the_mended_box_too(typist):
    typist.type("44441", "foyrd", "44412", "fours")
    typist.edit("fours")
    assert (typist.totals, typist.unsaved) == ([16, 12, 0], [])


def test_a_turn_most_likely_ended_at_its_third_throw(typist):
    typist.type("calls 2s", "54644", "62333", "22523", "26422", "twos", "mend")
    assert (typist.totals, typist.unsaved) == ([12, 6, 0], [])


@pytest.mark.parametrize(
    ("mend", "boxes"), [("offer a", ["fours"]), ("offer b", ["choice", "fours"])]
)
def test_no_and_a_box_may_correct_the_last_turn(typist, mend, boxes):
    typist.type("44441", "choice", "no fours", mend)
    assert [turn.box.key for player in typist.game.players for turn in player.turns] == boxes


@pytest.mark.parametrize(
    ("lines", "totals"),
    [
        ("44441 / fours / 5512 / oops / oops / 55512 / 5s", [16, 15, 0]),
        ("44426 / 44441 / foyrd / oops / oops / fours", [16, 0, 0]),
    ],
)
def test_a_second_oops_after_a_beep_loses_nothing_unasked(typist, lines, totals):
    typist.type(*lines.split(" / "), "y")
    assert (typist.totals, typist.unsaved) == (totals, [])


@pytest.mark.parametrize("name", ["", "ann "])
@pytest.mark.parametrize(("mend", "total"), [("offer a", 46), ("offer b", 30)])
def test_dice_that_come_a_round_later_do_not_join_a_turn_unasked(typist, name, mend, total):
    typist.type("44441", "bob 55512 5s", "cy 66612 6s", f"{name}12345", "ss")
    assert typist.held.open.refusal.reason.code == "prompt_left_behind"
    typist.type(mend)
    assert (typist.totals, typist.unsaved) == ([total, 15, 18], [])


def test_drop_all_drops_every_unsaved_line_and_no_saved_one(typist):
    typist.type("44441 4s", "5551", "55123", "5s", "drop all")
    assert (typist.totals, typist.unsaved) == ([16, 0, 0], [])


def test_players_who_all_fill_the_same_box_are_not_queried_behind_a_mend(typist):
    typist.type("44441", "foyrd", "12356", "22356", "33356", "fours")
    typist.edit("fours")
    assert (typist.totals, typist.unsaved) == ([16, 0, 0], [])


def test_a_third_throw_typed_twice_begins_nobodys_turn(typist):
    typist.type("55512", "55534", "55556", "55556", "fives")
    assert (typist.totals, typist.unsaved) == ([20, 0, 0], [])


def test_a_turns_last_dice_and_box_typed_again_are_not_the_next_players(typist):
    typist.type("55512", "55534", "fives", "55534 fives")
    assert (typist.totals, typist.unsaved) == ([15, 0, 0], ["55534 fives"])


@pytest.mark.parametrize("cry", ["no", "no wait", "wrong"])
def test_after_a_cry_nearly_the_same_turn_is_first_offered_as_its_fix(typist, cry):
    typist.type("44421", "fours", cry, "44441 fours", "mend")
    assert (typist.totals, typist.unsaved) == ([16, 0, 0], [])


@pytest.mark.parametrize(
    "remark", ["no sixes", "two fives", "yacht!", "yacht please", "for the yacht", "for fives"]
)
def test_a_remark_in_mid_turn_ends_no_turn(typist, remark):
    typist.type("55123", remark, "55512", "fives", "drop")
    assert (typist.totals, typist.unsaved) == ([15, 0, 0], [])


def test_a_question_ends_no_turn(typist):
    typist.type("55512", "fives?", "drop", "55556", "fives")
    assert (typist.totals, typist.unsaved) == ([20, 0, 0], [])


@pytest.mark.parametrize(
    ("lines", "totals"),
    [
        ("44441 / fours /  / 66123 / 66645 / 66661 / sixes", [16, 24, 0]),
        ("44441 / fours /  / b 66123 / b 66645 / b sixes", [16, 18, 0]),
        ("44426 / 44431 /  / 44443 / fours", [16, 0, 0]),
        ("44426 / 44441 /  / fours", [16, 0, 0]),
    ],
)
def test_time_that_a_doubled_enter_called_is_queried_if_the_turn_goes_on(
    typist, ring, monkeypatch, lines, totals
):
    ring()
    monkeypatch.setattr(stray_enter, "monotonic", lambda: 1000.0)
    typist.type(*lines.split(" / "), "y")
    assert (typist.totals, typist.unsaved) == (totals, [])


def test_time_that_was_called_after_a_pause_is_not_queried(typist, ring):
    ring()
    typist.type("44441", "fours", "", "66123", "66645")
    assert (typist.totals, typist.unsaved) == ([16, 18, 27], [])


_CARELESS = """
44441 | 44426 | 44442 | 66666 | 66123 | 66645 | 12345 | 4444 | 41 | 4 | 444+41 | keep 444 | fours
| sixes | yacht | yacht! | fives? | yours | foyrd | done | call 6s | b call 4s | no fours | ss
| 44441 fours | 55512 5s | b 66123 | c 44441 4s | fours 16 | oops | oops | undo ann | redo | why
| yacht 0 | c | 16 fours | fix ann fours 44442
| y | n | mend | mend | offer b | drop | drop all | | | timeup | add Di | bob leaves | reseat c b a
"""


@pytest.mark.parametrize("seed", range(4))
def test_no_careless_typing_breaks_the_prompt(typist, ring, monkeypatch, seed):
    monkeypatch.setattr(stray_enter, "monotonic", lambda: 1000.0)
    rng, lines = Random(seed), [line.strip() for line in _CARELESS.split("|")]
    for _ in range(300):
        line = rng.choice(lines)
        if rng.random() < 0.03 and not typist.question:
            ring()
        typist.preview(line)
        typist.open_view()
        typist.type(line)
        assert typist.game == typist.table.load().game
        assert typist.held.open or not typist.held.waiting


@pytest.mark.parametrize(
    ("lines", "mend", "totals"),
    [
        ("63331 / 33325 / 33311 / 24621 / fh / 24654 / 24563 / bs", "mend", [11, 30, 0]),
        ("63331 / 33325 / 33311 / 24621 / fh / 24654 / 24563 / bs", "mend fh", [11, 30, 0]),
        ("calls 6s / 66123 / 66623 / 66624 / 12346 / 6s / 12345 / ss", "mend", [36, 30, 0]),
    ],
)
def test_a_forgotten_box_that_is_typed_late_is_not_the_next_players_too(
    typist, lines, mend, totals
):
    typist.type(*lines.split(" / "), mend)
    assert typist.totals == [totals[0], 0, 0]
    typist.type("drop")
    assert (typist.totals, typist.unsaved) == (totals, [])


def test_no_and_a_box_writes_no_zero_over_dice_that_pay_there(typist):
    typist.type("66623", "no sixes", "mend")
    assert typist.totals == [18, 0, 0]


@pytest.mark.parametrize(
    "lines",
    [
        "44441 / fours / 16 fours",
        "44441 / fours / four fours",
        "12345 / ss / little straight 30",
        "44443 / fours / 44443 4k",
    ],
)
def test_the_last_turn_told_in_other_words_is_not_the_next_players(typist, lines):
    typist.type(*lines.split(" / "))
    assert (typist.totals[1:], typist.unsaved) == ([0, 0], lines.split(" / ")[-1:])


def test_another_box_for_the_last_dice_is_first_offered_as_their_fix(typist):
    typist.type("23456", "ss", "bs", "mend")
    assert (typist.totals, typist.unsaved) == ([30, 0, 0], [])


@pytest.mark.parametrize(("mend", "total"), [("offer a", 50), ("offer b", 0)])
def test_a_zero_where_the_last_throw_pays_is_queried(typist, mend, total):
    typist.type("44444", "yacht 0", mend)
    assert (typist.totals[0], len(typist.game.players[0].turns)) == (total, 1)


def test_a_players_initial_alone_fills_no_box(typist):
    typist.type("44426", "c")
    assert (typist.totals, typist.unsaved) == ([0, 0, 0], ["c"])


def test_done_is_first_offered_the_last_dice(typist):
    typist.type("23456", "23452", "23451", "done", "mend")
    assert (typist.totals, typist.game.players[1].throws) == ([30, 0, 0], ())


def test_a_waiting_fix_asks_if_the_mend_has_changed_its_box(typist):
    typist.type("23456", "sqqs", "fix ann ss to bs")
    typist.edit("ss")
    assert (typist.totals, typist.unsaved) == ([0, 0, 0], ["fix ann ss to bs"])


@pytest.mark.parametrize(
    ("lines", "mend", "totals"),
    [
        ("4444 / 1 4s / 55512 5s", "mend", [16, 15, 0]),
        ("4444 / 1 4s / 55512 5s", "mend 44441", [16, 15, 0]),
        ("4444 / 1 4s / 55512 5s", "mend 44441 4s", [16, 15, 0]),
        ("12365 / 622 / 13 / twos", "mend", [4, 0, 0]),
        ("44426 / 44425 / 44441 / 4 / k", "mend", [16, 0, 0]),
        ("Cy / 66123 / 66645 / 6s", "mend", [0, 0, 18]),
    ],
)
def test_the_halves_of_an_early_enter_go_in_as_one_line(typist, lines, mend, totals):
    typist.type(*lines.split(" / "), mend)
    assert (typist.totals, typist.unsaved) == (totals, [])


@pytest.mark.parametrize(
    ("lines", "totals", "unsaved"),
    [
        ("44426 / 4441 / fours / 44441 / fours", [16, 0, 0], ["fours"]),
        ("4441 4s / 55512 5s / 44441 4s", [16, 15, 0], []),
        ("44426 / 4441 / 4s / 44441 / 4s / 55512 / 5s", [16, 0, 0], ["4s", "55512", "5s"]),
    ],
)
def test_a_drop_first_offers_a_late_retyping_in_the_lines_place(typist, lines, totals, unsaved):
    typist.type(*lines.split(" / "), "drop")
    assert (typist.totals, typist.held.open.refusal.reason.code) == ([0] * 3, "prompt_typed_again")
    typist.type("mend")
    assert (typist.totals, typist.unsaved) == (totals, unsaved)


def test_another_players_throw_never_takes_the_place_of_a_line_that_is_dropped(typist):
    typist.type("6612", "66645", "sixes", "66134", "66612", "drop", "drop", "sixes")
    assert (typist.totals, typist.unsaved) == ([18, 18, 0], [])


@pytest.mark.parametrize(
    ("lines", "total"),
    [
        ("44426 / 44441 / 55512 / Ann fours", 16),
        ("12346 / 12345 / 55512 / ss", 30),
        ("33342 / 33322 / 55512 / full house", 13),
        ("44412 / 55123 / 55512 / fours", 12),
        ("calls fours / 44426 / 44412 / 55512 / done", 24),
    ],
)
def test_a_box_that_comes_after_the_next_players_throw_goes_back_to_its_dice(typist, lines, total):
    typist.type(*lines.split(" / "), "55556", "fives")
    assert typist.totals == [0, 0, 0]
    typist.type("mend")
    assert (typist.totals, typist.unsaved) == ([total, 20, 0], [])


def test_halves_that_waited_behind_another_line_are_offered_as_one(typist):
    typist.type("4441 4s", "63164", "661", "56", "choice", "mend 44441 4s", "mend")
    assert (typist.totals, typist.unsaved) == ([16, 24, 0], [])


def test_the_forecast_knows_that_dice_after_a_dropped_box_are_queried(typist):
    typist.type("44441", "foyrz", "55512", "fives")
    assert typist.open_view().if_dropped == ([], "55512")


def test_new_dice_that_come_after_their_box_are_offered_as_its_fix(typist):
    typist.type("44426", "keep 444", "4s", "41", "55512 5s", "mend")
    assert (typist.totals, typist.unsaved) == ([16, 15, 0], [])


@pytest.mark.parametrize(
    ("lines", "totals"),
    [
        ("31315 / 33623 / 33364 / threes 34441 / 44433 / 44436 / fours", [9, 12, 0]),
        ("31315 / 33623 / threes 34441 / 44433 / fours", [9, 12, 0]),
        ("64411 / 44141 / fh 46523 / bs", [14, 30, 0]),
        ("call 6s / 66612 / done 55123 / 55512 / fives", [36, 15, 0]),
    ],
)
def test_a_box_and_the_next_dice_on_one_line_are_offered_as_two(typist, lines, totals):
    typist.type(*lines.split(" / "), "mend")
    assert (typist.totals, typist.unsaved) == (totals, [])


def test_calling_time_does_not_keep_a_retyped_line_from_being_the_mend(typist, ring):
    typist.type("12345 ss", "cy 11123 1s", "13644", "66354")
    ring()
    typist.type("6635", "", "66351")
    assert (typist.totals, typist.unsaved) == ([30, 21, 3], [])


def test_the_third_throw_is_offered_as_the_last_before_any_weak_guess(typist):
    typist.type("33424", "44565", "55615", "61553")
    offers = [it.line for it in typist.held.open.refusal.advice]
    assert offers[:2] == ["fix Ann 61553", "Ann 15556 fives"]


@pytest.mark.parametrize(("mend", "total"), [("mend", 9), ("mend Ann ones", 3)])
def test_in_seat_order_a_forgotten_box_goes_in_before_the_next_players_line(typist, mend, total):
    typist.type("edit --rules classic", "64313", "13311", "Bob 22341 ones", mend)
    assert (typist.totals, typist.unsaved) == ([total, 1, 0], [])


@pytest.mark.parametrize("rest", ["ones", "13311 ones", "64313 ones"])
def test_in_seat_order_a_wrong_name_that_is_edited_leaves_no_line_behind(typist, rest):
    typist.type("edit --rules classic", "64313", "13311", f"Bob {rest}", f"mend Ann {rest}")
    assert (typist.totals[1:], len(typist.game.players[0].turns), typist.unsaved) == ([0, 0], 1, [])


@pytest.mark.parametrize(
    ("lines", "as_two_turns", "as_one"),
    [
        ("44441 / 33312 / threes", [16, 9, 0], 9),
        ("44441 / 33312 threes", [16, 9, 0], 9),
        ("44426 / 44441 / 55123 / fives", [16, 10, 0], 10),
    ],
)
@pytest.mark.parametrize("offer", "ab")
def test_a_turn_that_throws_away_four_alike_may_be_two(typist, lines, as_two_turns, as_one, offer):
    typist.type(*lines.split(" / "))
    assert (typist.totals, typist.held.open.refusal.reason.code) == ([0, 0, 0], "prompt_two_turns")
    typist.type(f"offer {offer}")
    assert (typist.totals, typist.unsaved) == (as_two_turns if offer == "a" else [as_one, 0, 0], [])


@pytest.mark.parametrize(
    ("lines", "totals"),
    [
        ("44441 / keep 1 / 3332 / threes", [9, 0, 0]),
        ("33355 / 33312 / threes", [9, 0, 0]),
        ("22216 / 55512 / fives / 44441 / 33312 / threes", [15, 9, 0]),
    ],
)
def test_a_set_that_is_given_up_on_purpose_or_by_habit_is_not_queried(typist, lines, totals):
    typist.type(*lines.split(" / "))
    assert (typist.totals, typist.unsaved) == (totals, [])


@pytest.mark.parametrize(("hand", "total"), [("12345", 30), ("33355", 19)])
def test_a_straight_or_full_house_may_be_given_up_and_the_fix_is_shown(typist, hand, total):
    (reply,) = typist.type(hand, "55612", "55561", "fives").replies
    assert typist.totals == [15, 0, 0]
    typist.type(reply.under_card(80)[-1].plain, "55561 fives")
    assert (typist.totals, typist.unsaved) == ([total, 15, 0], [])


@pytest.mark.parametrize(("mend", "total"), [("mend", 12), ("mend 41 fours", 16)])
def test_a_box_does_not_score_the_old_dice_while_a_keep_waits(typist, mend, total):
    typist.type("44426", "keep 444", "4s", "55512 5s")
    assert typist.totals == [0, 0, 0]
    typist.type(mend)
    assert (typist.totals, typist.unsaved) == ([total, 15, 0], [])


def test_a_box_scores_the_old_dice_once_the_new_ones_are_dropped(typist):
    typist.type("44426", "keep 444", "47", "fours")
    assert not typist.open_view().if_dropped.refused
    typist.type("drop")
    assert (typist.totals, typist.unsaved) == ([12, 0, 0], [])


@pytest.mark.parametrize(
    ("lines", "mend", "again"),
    [
        ("66123 / 6664 / sixes", "66645", ["66645", "sixes"]),
        ("66123 / 6664 / sixes", "66645", ["66123", "66645", "sixes"]),
        ("66123 / 66645 / sizrs", "sixes", ["66645", "sixes"]),
    ],
)
def test_a_turn_retyped_after_the_beep_is_queried_whatever_follows(typist, lines, mend, again):
    typist.type(*lines.split(" / "), *again, "12345", "ss")
    typist.edit(mend)
    assert (typist.totals, typist.unsaved) == ([18, 0, 0], [*again, "12345", "ss"])
    typist.type(*["drop"] * len(again))
    assert (typist.totals, typist.unsaved) == ([18, 30, 0], [])


@pytest.mark.parametrize(
    ("lines", "mend", "totals", "unsaved"),
    [
        ("44441 / frs / 66623 / sixes / 44441 fours", "fours", [16, 18, 0], ["44441 fours"]),
        ("44441 / frs / 66623 / 6s / 44441 4s / 12345", "4s", [16, 18, 0], ["44441 4s", "12345"]),
        ("44426 / 44441 / 44443 / 66123 / 66623 / fours", "mend", [16, 0, 0], ["fours"]),
        ("44426 / 4441 / 4s / 66123 / 44441 / 4s / drop", "mend", [16, 0, 0], ["4s"]),
    ],
)
def test_no_later_player_gets_a_copy_of_the_mended_turn(typist, lines, mend, totals, unsaved):
    typist.type(*lines.split(" / "))
    typist.edit(mend)
    assert (typist.totals, typist.unsaved) == (totals, unsaved)


@pytest.mark.parametrize(
    ("lines", "instead", "mend"),
    [
        ("44426 / 44441 / 44443 / 66123 / 66623", "fours", "mend fours"),
        ("44426 / 44441 / 44443 / 66123 / 66623", "fours", "mend"),
        ("44426 / 44441 / f rs / 66123", "4s", "mend 4s"),
    ],
)
def test_a_line_that_replaced_the_erased_one_is_entered_once(typist, lines, instead, mend):
    typist.type(*lines.split(" / "))
    typist.submit(instead, is_edit=True, was_erased=True)
    typist.type(mend, "66663", "sixes")
    assert (typist.totals, typist.unsaved) == ([16, 24, 0], [])


def test_a_box_that_pays_mends_the_erased_word_that_stood_for_it(typist):
    typist.type("22214", "tdw", "66123")
    typist.submit("2s", is_edit=True, was_erased=True)
    assert (typist.totals, typist.unsaved) == ([6, 0, 0], [])


def test_dice_that_are_retyped_after_they_were_dropped_are_offered_as_the_fix(typist):
    typist.type("44426", "4441", "fours", "drop", "44441", "mend")
    assert (typist.totals, typist.unsaved, typist.game.players[1].throws) == ([16, 0, 0], [], ())


def test_a_dropped_throw_that_is_retyped_does_not_follow_a_later_one_unasked(typist):
    typist.type("6612", "66623", "drop", "66123", "sixes", "drop")
    assert (typist.totals, typist.unsaved) == ([18, 0, 0], [])


def test_dice_that_follow_on_after_dropped_talk_are_first_offered_as_they_are(typist):
    typist.type("11426", "come on ones", "11141", "11111", "yacht", "drop", "mend")
    assert (typist.totals, typist.unsaved) == ([50, 0, 0], [])


@pytest.mark.parametrize("line", ["fives please", "put it in fives", "takes the fives"])
def test_a_box_that_pays_may_be_chosen_politely(typist, line):
    typist.type("55512", line)
    assert (typist.totals, typist.unsaved) == ([15, 0, 0], [])


@pytest.mark.parametrize(("call", "total"), [([], 18), (["calls sixes"], 36)])
def test_the_next_rounds_dice_do_not_join_the_only_turn_that_is_left(typist, call, total):
    typist.type("44441 fours", *call, "66123", "66645", "Cy calls ones", "11123", "done")
    typist.type("55512", "55534", "55556", "fives", "mend")
    assert (typist.totals, typist.unsaved) == ([36, total, 6], [])


def test_a_waiting_box_that_is_dropped_casts_no_doubt_on_the_mend(typist):
    typist.type("66123", "6664", "sixes", "12345", "ss", "oops", "oops", "mend 66645")
    assert (typist.totals, typist.unsaved) == ([18, 0, 0], [])


@pytest.mark.parametrize("slip", ["645", "keep 66 / 64", "77756"])
def test_a_dropped_throw_that_is_typed_in_full_is_offered_as_the_fix(typist, slip):
    typist.type("66123", *slip.split(" / "), "sixes", "drop", "66645")
    assert typist.unsaved == ["66645"]
    typist.type("mend")
    assert (typist.totals, typist.unsaved) == ([18, 0, 0], [])


def test_a_drop_first_offers_what_was_typed_over_the_erased_line(typist):
    typist.type("66123", "77756", "sixes", "11235")
    typist.submit("66645", is_edit=True, was_erased=True)
    typist.type("drop", "mend", "11124", "ones")
    assert (typist.totals, typist.unsaved) == ([18, 3, 0], [])


@pytest.mark.parametrize("was_erased", [False, True])
def test_a_retyped_done_does_not_end_the_next_callers_turn(typist, was_erased):
    typist.type("calls 5s", "55511", "d pn", "calls 6s", "66123")
    typist.submit("done", is_edit=was_erased, was_erased=was_erased)
    typist.type("66612", "mend done")
    assert (typist.totals, typist.unsaved) == ([30, 0, 0], ["done", "66612"])


def test_no_and_a_pattern_box_is_offered_as_the_last_turns_fix(typist):
    typist.type("44441", "fours", "no 4k", "55512 5s", "mend")
    assert [turn.box.key for turn in typist.game.players[0].turns] == ["four_of_a_kind"]
    assert (typist.totals, typist.unsaved) == ([16, 15, 0], [])


@pytest.mark.parametrize("again", ["44441 / fours", "44426 / 44441 / fours"])
@pytest.mark.parametrize(("answer", "totals"), [("drop", [16, 15, 0]), ("mend", [16, 16, 15])])
def test_the_last_turn_on_several_lines_is_not_the_next_players_unasked(
    typist, again, answer, totals
):
    typist.type("44426", "44441", "fours", *again.split(" / "), "55123", "55124", "55512", "5s")
    assert typist.totals == [16, 0, 0]
    typist.type(answer)
    assert (typist.totals, typist.unsaved) == (totals, [])


@pytest.mark.parametrize("second", ["b 44441 / fours", "44412 / 44441 / fours"])
def test_two_players_may_end_on_the_same_dice_and_box(typist, second):
    typist.type("44426", "44441", "fours", *second.split(" / "))
    assert (typist.totals, typist.unsaved) == ([16, 16, 0], [])


def test_better_dice_after_a_box_may_be_the_next_players_too(typist):
    typist.type("55123", "55246", "fives 55534", "55554", "fives", "mend")
    assert (typist.totals, typist.unsaved) == ([10, 20, 0], [])


def test_a_pair_that_was_kept_may_be_let_go_at_the_next_throw(typist):
    typist.type("64151", "keep 11", "342", "12345", "ss")
    assert (typist.totals, typist.unsaved) == ([30, 0, 0], [])


def test_a_line_that_waits_for_an_answer_is_not_dropped(typist):
    typist.type("44441 4s", "5512", "oops", "oops", "55512", "fives", "drop", "y")
    assert (typist.totals, typist.unsaved) == ([16, 15, 0], [])


@pytest.mark.parametrize("fix", ["fix ann 66645", "fix ann sixes 66645"])
def test_a_waiting_fix_of_the_refused_dice_is_offered_in_their_place(typist, fix):
    typist.type("66123", "6664", "sixes", "55123", fix, "drop", "mend")
    assert (typist.totals, typist.unsaved) == ([18, 0, 0], [])


def test_oops_also_drops_the_throws_of_a_turn_that_was_typed_twice(typist):
    typist.type("44426", "44441", "fours", "44441", "fours", "oops")
    assert (typist.totals, typist.game.players[1].throws) == ([16, 0, 0], ())


@pytest.mark.parametrize(
    ("lines", "total"),
    [
        ("16355 / keep 55 / 126 / 126 / ones / 66152", 1),
        ("55123 / 55561 / 5556 / fives / 66551", 15),
    ],
)
def test_a_drop_lets_in_the_next_players_dice_if_they_are_only_a_little_alike(typist, lines, total):
    typist.type(*lines.split(" / "), "drop", "12611", "21663", "twos")
    assert (typist.totals, typist.unsaved) == ([total, 2, 0], [])


def test_a_drop_that_was_queried_takes_no_later_throw_for_the_mend(typist):
    typist.type("6612", "66645", "sixes", "66612", "drop", "66121")
    assert typist.unsaved == ["6612", "66645", "sixes", "66612", "66121"]


def test_a_box_that_is_edited_into_another_scores_the_last_throw(typist):
    typist.type("21435", "13631", "ss", "55512", "fives", "mend 2s")
    assert (typist.totals, typist.unsaved) == ([0, 15, 0], [])


def test_a_question_makes_no_call(typist):
    typist.type("called sixes?", "66123", "66645", "sixes", "drop")
    assert (typist.totals, typist.unsaved) == ([18, 0, 0], [])


def test_a_mistyped_oops_may_be_mended_while_lines_wait(typist):
    typist.type("44441", "fives", "opps", "fours", "66645", "sixes", "mend oops")
    assert (typist.totals, typist.unsaved) == ([16, 18, 0], [])


def test_a_retyping_is_the_mend_again_once_nothing_waits(typist):
    typist.type("44426", "4441", "fours", "oops", "44441", "fours")
    assert (typist.totals, typist.unsaved) == ([16, 0, 0], [])


@pytest.mark.parametrize(
    ("before", "after", "totals"),
    [
        ("44426 / fours / 6612", "66645 / sixes", [12, 18, 0]),
        ("calls sixes / 6612", "66645 / sixes", [36, 0, 0]),
        ("44426 / 44441 / frs", "fours", [16, 0, 0]),
        ("44426 / 44441 / 4444 / fours", "55512 5s", [16, 15, 0]),
    ],
)
def test_oops_after_a_drop_loses_nothing_unasked(typist, before, after, totals):
    typist.type(*before.split(" / "))
    typist.drop_open_line()
    typist.type("oops", *after.split(" / "), "y")
    assert (typist.totals, typist.unsaved) == (totals, [])


def test_another_run_may_be_kept_for_the_third_throw(typist):
    typist.type("43145", "keep 1345", "6", "34562", "bs")
    assert (typist.totals, typist.unsaved) == ([30, 0, 0], [])


@pytest.mark.parametrize(("mend", "total"), [("mend", 0), ("44444 yacht", 50)])
def test_a_box_that_is_typed_after_dropped_dice_scores_no_old_ones_unasked(typist, mend, total):
    typist.type("44426", "444444", "oops", "yacht")
    assert typist.unsaved == ["yacht"]
    typist.type(mend)
    assert (typist.totals, typist.unsaved) == ([total, 0, 0], [])


def test_a_waiting_box_that_was_dropped_is_missed_once_its_turn_is_in(typist):
    typist.type("4443", "fours", "55123", "55512", "fives", "oops", "mend 44435")
    typist.type("33312", "threes", "mend")
    assert (typist.totals, typist.unsaved) == ([12, 15, 9], [])


def test_oops_after_a_doubled_enter_loses_nothing_unasked(typist):
    typist.type("44126", "44431", "fours", "", "oops", "23456", "bs", "y")
    assert (typist.totals, typist.unsaved) == ([12, 30, 0], [])


def test_an_erased_line_is_mended_by_its_dice_alone(typist):
    typist.type("66523", "keep 665", "62", "keep 6665", "keep 1", "choice")
    typist.submit("1", is_edit=True, was_erased=True)
    assert (typist.totals, typist.unsaved) == ([24, 0, 0], [])


def test_dice_that_lack_a_kept_pair_which_had_become_three_are_queried(typist):
    typist.type("33246", "keep 33", "315", "12345 ss", "mend threes")
    assert (typist.totals, typist.unsaved) == ([9, 30, 0], [])


@pytest.mark.parametrize("zero", ["scratch yacht", "cross out yacht", "yacht 0", "Ann scratch 5k"])
def test_a_box_may_be_scratched_with_a_throw_left(typist, zero):
    typist.type("22134", "22234", zero, "55512 5s")
    assert (typist.totals, typist.unsaved) == ([0, 15, 0], [])


def test_a_dropped_call_is_no_sign_that_the_turn_has_ended(typist):
    typist.type("44125", "Ann calls 4k", "44435", "44445", "4k", "drop")
    assert (typist.totals, typist.unsaved) == ([16, 0, 0], [])


@pytest.mark.parametrize("talk", ["aw bad luck", ""])
@pytest.mark.parametrize(("answer", "total"), [("mend", 15), ("drop", 10)])
def test_an_oops_after_talk_loses_no_waiting_line_unasked(typist, talk, answer, total):
    typist.type("6612", "66552", "choice", "55123", "55531", talk, "oops", "fives", "mend 66123")
    assert (typist.totals, typist.unsaved) == ([24, 0, 0], ["55531", "fives"])
    typist.type(answer)
    assert (typist.totals, typist.unsaved) == ([24, total, 0], [])


@pytest.mark.parametrize("rest", ["55553 5s", "oops / 55553 5s"])
def test_a_retyping_or_a_second_oops_after_talk_does_drop_the_line(typist, rest):
    typist.type("4444 4s", "55513 5s", "argh", "oops", *rest.split(" / "), "mend 44441 4s")
    assert (typist.totals, typist.unsaved) == ([16, 20, 0], [])


@pytest.mark.parametrize(
    ("rest", "unsaved", "total"),
    [
        ("66555 / choice", ["choice"], 27),
        ("66555 choice", ["66555 choice"], 27),
        ("66613 / sixes", ["66613", "sixes"], 18),
    ],
)
def test_time_that_was_called_too_early_can_be_taken_back(typist, ring, rest, unsaved, total):
    typist.type("b 44441 4s", "c 11123 1s", "66513")
    ring()
    typist.type("", *rest.split(" / "))
    assert (typist.totals, typist.unsaved) == ([21, 16, 3], unsaved)
    typist.type("y")
    assert (typist.totals, typist.unsaved) == ([total, 16, 3], [])


@pytest.mark.parametrize(
    ("lines", "total"),
    [
        ("55123 / 55562 / two fives / 55555 / yacht", 50),
        ("66612 / one six / 66664 / sixes", 24),
        ("23451 / keep 2345 / one six / 6 / bs", 30),
    ],
)
def test_a_count_of_the_dice_that_are_still_needed_ends_no_turn(typist, lines, total):
    typist.type(*lines.split(" / "), "drop")
    assert (typist.totals, typist.unsaved) == ([total, 0, 0], [])


@pytest.mark.parametrize(
    ("lines", "total"),
    [
        ("22134 / twos / 22256", 6),
        ("44156 / fours / 44456 fours", 12),
        ("55552 / yacht / 55555", 50),
        ("calls bs / 12346 / done / 23456", 60),
    ],
)
def test_a_throw_that_is_typed_after_its_box_is_offered_as_the_fix(typist, lines, total):
    typist.type(*lines.split(" / "), "66123", "66612", "sixes")
    assert typist.totals[1:] == [0, 0]
    typist.type("mend")
    assert (typist.totals, typist.unsaved) == ([total, 18, 0], [])


@pytest.mark.parametrize(
    "lines", ["22134 / twos / b 22256", "22134 twos / 22256", "22145 / 22135 / 22134 / 2s / 22256"]
)
def test_better_dice_are_the_next_players_if_named_or_if_the_turn_had_no_throw_due(typist, lines):
    typist.type(*lines.split(" / "), "twos")
    assert (typist.totals, typist.unsaved) == ([4, 6, 0], [])
