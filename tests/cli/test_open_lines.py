"""A refused line holds its place at the live prompt. These drive a sitting, with no terminal."""

import pytest

from scorekeeper.errors import StorageError
from scorekeeper.table.stale_input import StaleInputError
from tests.cli.typist import Typist
from tests.games import full_rounds


@pytest.mark.parametrize(
    ("before", "slip", "after", "mend", "totals"),
    [
        (["44426"], "44", ["yacht"], "444+44", [50, 0, 0]),
        (["44426", "keep 444"], "47", ["fours"], "41", [16, 0, 0]),
        ([], "44447 4s", ["55512 5s", "66612 6s"], "44441 4s", [16, 15, 18]),
        ([], "ann calls sqqxs", ["66661 sixes"], "ann calls sixes", [48, 0, 0]),
        ([], "card 44441 4s", ["55512 5s"], "44441 4s", [16, 15, 0]),
    ],
)
def test_later_entries_wait_and_one_mend_lets_them_in(
    typist, yacht, before, slip, after, mend, totals
):
    typist.type(*before, slip)
    saves = yacht.saves()
    assert typist.type(*after).beeps
    assert (typist.unsaved, yacht.saves()) == ([slip, *after], saves)
    outcome = typist.edit(mend)
    assert (len(outcome.replies), outcome.beeps) == (1 + len(after), False)
    assert (typist.totals, typist.unsaved) == (totals, [])


def test_a_mistyped_call_is_never_lost(typist):
    typist.type("ann calls sixs", "66661 sixes")
    if typist.held.open:
        typist.edit("ann calls sixes")
    assert typist.totals == [48, 0, 0]


@pytest.mark.parametrize("undo", ["oops", "undo", "undo 3", "undo Bob", "oops bob"])
def test_undo_drops_the_open_line_and_never_reaches_a_saved_one(typist, undo):
    typist.type("ann 44426 fours", "bob 5551 fives", undo)
    assert (typist.totals, typist.unsaved) == ([12, 0, 0], [])


def test_undo_drops_the_latest_lines_first_and_another_players_waits(typist):
    typist.type("ann 44426 fours", "bob 5551 fives", "cy 12346", "cy 66612", "cy 6s", "undo 2")
    assert typist.unsaved == ["bob 5551 fives", "cy 12346"]
    typist.type("undo cy", "undo ann", "undo ann")
    assert typist.unsaved == ["bob 5551 fives", "undo ann", "undo ann"]
    assert typist.totals == [12, 0, 0]


def test_a_waiting_line_that_is_refused_is_the_next_to_be_open(typist):
    typist.type("44447 4s", "5551 5s", "66612 6s")
    assert typist.edit("44441 4s").beeps
    assert (typist.totals, typist.unsaved) == ([16, 0, 0], ["5551 5s", "66612 6s"])


def test_only_the_very_next_entry_mends_by_being_retyped(typist):
    typist.type("44447 4s", "why", "standings", "44441 4s")
    assert (typist.totals, typist.unsaved) == ([16, 0, 0], [])
    typist.type("55517 5s", "66612 6s", "55512 5s")
    assert typist.unsaved == ["55517 5s", "66612 6s", "55512 5s"]


def test_a_refused_retyping_takes_the_lines_place_unless_it_may_be_the_next_line(typist):
    typist.type("44447 4s", "44448 4s")
    assert typist.unsaved == ["44448 4s"]
    typist.type("oops", "4447", "4447 4s")
    assert typist.unsaved == ["4447", "4447 4s"]


def test_chatter_opens_nothing_and_never_waits(typist):
    outcome = typist.type("why")
    assert (outcome.beeps, bool(outcome.refusal), typist.unsaved) == (True, True, [])
    typist.type("44447 4s")
    assert typist.type("bob ok").refusal
    assert typist.edit("why").refusal
    assert typist.edit("standings").replies
    assert typist.unsaved == ["44447 4s"]


def test_a_retyped_command_takes_the_open_lines_place(typist):
    typist.type("timr 30")
    assert typist.unsaved == ["timr 30"]
    typist.type("timer 30")
    assert (typist.unsaved, typist.bell.reading().phase) == ([], "running")


@pytest.mark.parametrize("way", ["mend", "offer a", "fix ann call 5s"])
def test_an_offer_that_clears_the_way_goes_in_before_the_open_line(typist, way):
    typist.type("call 6s", "55512 5s")
    assert not typist.held.open.refusal.advice[0].is_instead
    typist.type(way)
    assert (typist.totals, typist.unsaved) == ([30, 0, 0], [])


def test_the_words_mend_and_drop(typist):
    typist.type("call 6s", "55512 5s", "6661 6s", "11123 1s")
    assert typist.type("offer i").refusal.reason.code == "prompt_no_such_offer"
    typist.type("offer b", "drop", "2222 2s", "mend 22223 2s")
    assert (typist.totals, typist.unsaved) == ([15, 3, 8], [])


def test_a_player_may_be_called_mend(typist):
    typist.type("rename Bob Mend", "44447 4s", "mend 55512 5s")
    typist.edit("44441 4s")
    assert typist.totals == [16, 15, 0]


def test_what_dropping_would_do_is_known_beforehand(typist):
    typist.type("44447 4s", "55512 5s", "66612 6s", "1 1 7")
    forecast = typist.open_view().if_dropped
    assert ([step.scorers for step in forecast.steps], forecast.refused) == ([[0], [1]], "1 1 7")
    typist.drop_open_line()
    assert (typist.game, typist.unsaved) == (forecast.steps[-1].after, ["1 1 7"])


def test_the_preview_says_whether_a_line_mends_or_waits(typist):
    typist.type("44447 4s")
    previews = [typist.preview(line).text.split()[0] for line in ("44441 4s", "55512 5s", "oops")]
    assert previews == ["mend", "wait,", "drop"]
    assert typist.preview("55512 5s", is_edit=True).text.startswith("mend")


def test_a_mend_does_not_land_on_another_turn_unnoticed(typist, yacht):
    typist.type("44447 4s")
    yacht("score Ann 44441 4s")
    typist.catch_up()
    typist.edit("44441 4s")
    assert (typist.held.open.refusal.kind, typist.totals) == (StaleInputError, [16, 0, 0])
    typist.type("")
    assert typist.totals == [16, 16, 0]


def test_nor_does_a_line_that_waited(typist, yacht):
    typist.type("44447 4s", "55512 5s")
    yacht("score Bob 55512 5s")
    typist.catch_up()
    typist.edit("44441 4s")
    assert (typist.held.open.refusal.kind, typist.totals) == (StaleInputError, [16, 15, 0])


def test_entries_from_elsewhere_that_change_nothing_stop_no_line(typist, yacht):
    typist.type("44447 4s", "55512", "5s")
    yacht("score Cy 66612 6s")
    typist.edit("44441 4s")
    assert (typist.totals, typist.unsaved) == ([16, 15, 18], [])


@pytest.mark.parametrize(("line", "totals"), [("55512 5s", [16, 15, 18]), ("undo", [18, 0, 0])])
def test_a_line_that_could_not_be_saved_is_open_and_enter_tries_again(
    typist, monkeypatch, line, totals
):
    def fail(*_):
        raise StorageError("The disk is full.")

    typist.type("44441 4s")
    with monkeypatch.context() as patch:
        patch.setattr(typist.table, "submit", fail)
        typist.type(line, "66612 6s")
    assert typist.unsaved == [line, "66612 6s"]
    typist.type("")
    assert typist.totals == totals


def test_lines_typed_past_a_question_go_in_once_it_is_answered(typist):
    typist.type("rematch", "44441 4s", "card", "55512 5s")
    assert typist.unsaved == ["44441 4s", "55512 5s"]
    typist.type("n")
    assert (typist.totals, typist.unsaved) == ([16, 15, 0], [])


def test_a_waiting_line_that_asks_a_question_holds_back_the_rest(typist):
    typist.type("join Dorothy", "leave Dorothy", "44447 4s", "join Dor", "join Eve")
    typist.edit("44441 4s")
    assert (bool(typist.question), typist.unsaved) == (True, ["join Eve"])
    typist.type("y")
    assert (typist.game.names[3:], typist.unsaved) == (["Dorothy", "Eve"], [])


def test_calling_time_waits_once(typist, ring):
    typist.type("44441 4s", "55512 5s", "66667")
    ring()
    assert typist.type("", "").beeps
    assert typist.unsaved == ["66667", "timeup"]
    typist.edit("66666")
    assert typist.totals == [16, 15, 50]


def test_time_that_was_called_never_lands_on_a_later_round(typist, ring):
    typist.type("44441 4s", "55512 5s", "66617 6s", "12346")
    ring()
    typist.type("")
    assert typist.unsaved[-1] == "timeup"
    typist.edit("66612 6s")
    assert (typist.totals, typist.unsaved) == ([16, 15, 18], [])
    assert not any(player.out_of_time for player in typist.game.players)


def test_a_bare_enter_starts_a_waiting_clock_and_otherwise_beeps(typist):
    assert typist.type("44447 4s", "").beeps
    assert not typist.type("timer on", "").beeps
    assert (typist.bell.reading().phase, typist.unsaved) == ("running", ["44447 4s"])


@pytest.mark.parametrize("leave", [Typist.close, lambda typist: typist.type("new Di")])
def test_leaving_a_game_gives_up_its_lines(typist, leave):
    typist.type("44447 4s", "55512 5s")
    leave(typist)
    assert (typist.held.never_entered, typist.unsaved) == (["44447 4s", "55512 5s"], [])


@pytest.mark.parametrize("is_elsewhere", [False, True])
def test_so_does_the_finish_and_after_it_no_turn_opens(typist, yacht, is_elsewhere):
    typist.type(*full_rounds("Ann Bob Cy")[:-1], "66667 yacht", "12345 ss")
    if is_elsewhere:
        yacht("score 66666 yacht")
        typist.catch_up()
    else:
        typist.edit("66666 yacht")
    assert typist.type("Ann 44441 4s").refusal.reason.code == "game_over"
    assert typist.held.never_entered == ["66667 yacht"] * is_elsewhere + ["12345 ss"]
    assert typist.unsaved == []


@pytest.mark.parametrize(
    "slip",
    [
        "yot",
        "dpitd",
        "foursfours",
        "fours55123",
        "ann dfrs",
        "$$$$!",
        "for",
        "to",
        "bob",
        "one more",
    ],
)
def test_a_badly_mangled_line_still_holds_its_place(typist, slip):
    typist.type("44426", "44441", slip, "55123", "fives")
    assert typist.unsaved == [slip, "55123", "fives"]
    typist.edit("fours")
    assert typist.totals == [16, 10, 0]


@pytest.mark.parametrize(
    "talk",
    [
        "why",
        "bob ok",
        "ann",
        "cy?",
        "thanks",
        "hello",
        "nice one",
        "well done",
        "hurry up",
        "hold on",
    ],
)
def test_talk_opens_nothing(typist, talk):
    typist.type("44441", talk, "fours")
    assert (typist.totals, typist.unsaved) == ([16, 0, 0], [])


@pytest.mark.parametrize(
    ("slip", "typed", "is_the_mend"),
    [
        ("rolls", "rolls 44441", True),
        ("threw two fives, a nine and two ones", "threw three fives and two ones", True),
        ("bov 55512", "bob 55512", True),
        ("bov 55512", "55512", False),
        ("amn 12345 ss", "bob 12345 ss", False),
        ("amn 12345 ss", "ann 12345 ss", True),
        ("amn 61662", "ann 61666", False),
        ("bob", "bob 61666", True),
        ("bob", "bob fours", False),
        ("amn 11123 ones", "11123", False),
        ("12345 sd", "bob 12345 ss", False),
        ("u 12345 ss", "b 12345 ss", True),
        ("lgae stra1", "25161", False),
    ],
)
def test_a_retyped_line_is_told_from_the_next_one(typist, slip, typed, is_the_mend):
    typist.type(slip, typed)
    assert typist.unsaved == ([] if is_the_mend else [slip, typed])


def test_a_typo_that_was_understood_and_then_retyped_is_not_the_next_players_turn(typist):
    typist.type("55512 fivs", "55512 fives", "33312 3s")
    assert (typist.totals, typist.unsaved) == ([15, 0, 0], ["55512 fives", "33312 3s"])
    assert [it.line for it in typist.held.open.refusal.advice] == ["Bob 55512 fives"]
    assert typist.type("").beeps
    typist.type("drop")
    assert (typist.totals, typist.unsaved) == ([15, 9, 0], [])


@pytest.mark.parametrize(
    ("line", "totals"), [("cy 55512 5s", [9, 0, 15]), ("ann calls threes", [18, 0, 0])]
)
def test_a_line_that_is_refused_for_being_typed_twice_holds_nothing_up(typist, line, totals):
    assert typist.type(line, line).refusal.reason.code == "prompt_doubled"
    typist.type("33312 3s")
    assert (typist.totals, typist.unsaved) == (totals, [])


def test_the_same_new_dice_again_hold_their_place(typist):
    typist.type("44426", "keep 444", "41", "41", "fours")
    assert typist.unsaved == ["41", "fours"]


def test_a_lone_word_behind_an_open_line_is_judged_when_its_turn_comes(typist):
    typist.type("44447", "yot", "55123 fives")
    typist.edit("44441")
    assert typist.unsaved == ["yot", "55123 fives"]
    typist.edit("fours")
    typist.type("3331 3s", "biscuits", "ann 12345 ss")
    typist.edit("33312 3s")
    assert (typist.totals, typist.unsaved) == ([46, 10, 9], [])


@pytest.mark.parametrize(
    "slip",
    ["callsixes", "Ann callsixes", "sixescalled", "threefives", "scratchyacht", "addDi", "double"],
)
def test_words_that_lack_their_space_hold_their_place(typist, slip):
    typist.type(slip, "66612 sixes")
    assert typist.unsaved == [slip, "66612 sixes"]


def test_an_undo_with_nothing_to_undo_holds_nothing_up(typist):
    assert typist.type("oops").beeps
    typist.type("44441 4s")
    assert (typist.totals, typist.unsaved) == ([16, 0, 0], [])


@pytest.mark.parametrize(
    "lines",
    [
        "55562 / keep 555 / 5 / fives",
        "6s* / 66612 / keep 666 / 6 / done",
        "55123 / keep 55 / another five / fives",
        "55512 / 5 / Ann fives",
        "44426 / five / fives",
        "bob 55551 keep 5555 / b / four of a kind",
        "16464 keep 661 / 1h / fh",
    ],
)
def test_a_box_never_takes_the_place_of_refused_dice(typist, lines):
    typist.type(*lines.split(" / "))
    assert (typist.totals, typist.unsaved) == ([0, 0, 0], lines.split(" / ")[-2:])


@pytest.mark.parametrize(
    ("slip", "offer", "totals"),
    [("44551", "Ann 44+155", [8, 0, 0]), ("55512 keep 5", "Ann +55512 keep 5", [0, 0, 0])],
)
def test_five_dice_that_lack_the_kept_ones_are_queried(typist, slip, offer, totals):
    typist.type("44426", "keep 444", slip, "fours")
    assert typist.unsaved == [slip, "fours"]
    assert [it.line for it in typist.held.open.refusal.advice] == [offer]
    typist.type("mend")
    assert (typist.totals, slip in typist.unsaved) == (totals, False)


@pytest.mark.parametrize("cry", ["wait no", "no wait", "oh no", "oh, no", "opps"])
def test_a_cry_before_oops_does_not_use_it_up(typist, cry):
    typist.type("44441 fours", cry, "oops", "44421 fours", "66612 sixes")
    assert (typist.totals, typist.unsaved) == ([12, 18, 0], [])


def test_oops_after_a_refused_correction_waits_with_the_turn_that_is_retyped(typist):
    typist.type("44441 fours", "sorry 12", "oops", "44421 fours")
    assert (typist.totals, typist.unsaved) == ([16, 0, 0], ["sorry 12", "oops", "44421 fours"])
    typist.type("drop")
    assert (typist.totals, typist.unsaved) == ([12, 0, 0], [])


@pytest.mark.parametrize(
    ("before", "slip", "total"),
    [
        (["44426", "44441"], "fours 55123", 0),
        (["6s*", "66612"], "done 55123", 0),
        (["44426", "keep 44", "441"], "fours 55443", 8),
    ],
)
def test_worse_dice_after_the_box_may_be_the_next_players(typist, before, slip, total):
    typist.type(*before, slip)
    assert typist.held.open.refusal.reason.code == "prompt_dice_after_the_box"
    typist.edit(next(it.line for it in typist.held.open.refusal.advice if it.is_instead))
    assert ([turn.points for turn in typist.game.players[0].turns], typist.unsaved) == ([total], [])


@pytest.mark.parametrize(
    ("turn", "echo"),
    [("66666 yacht", "yacht!"), ("66666 / 5k", "yacht!"), ("66612 / yacht! / mend", "66666")],
)
def test_a_cheer_and_its_dice_are_not_two_players_turns(typist, turn, echo):
    typist.type(*turn.split(" / "), echo)
    assert (typist.totals, typist.unsaved) == ([50, 0, 0], [echo])
    typist.type("drop", "55512 fives")
    assert typist.totals == [50, 15, 0]


def test_a_die_that_is_refused_too_does_not_take_the_place_of_the_one_before(typist):
    typist.type("44426", "keep 444", "4", "1", "fours")
    assert typist.unsaved == ["4", "1", "fours"]
