"""A refused line holds its place at the live prompt. These drive a sitting, with no terminal."""

from contextlib import closing
from itertools import count
from random import Random

import pytest

from scorekeeper.cli.prompt import stray_enter
from scorekeeper.cli.prompt.bare_sitting import Setup
from scorekeeper.cli.prompt.sitting import Sitting
from scorekeeper.engine.game import total
from scorekeeper.errors import StorageError
from scorekeeper.session import Session
from scorekeeper.store.folder import Folder
from scorekeeper.table import clock
from scorekeeper.table.previews import Lack
from scorekeeper.table.stale_input import StaleInputError
from tests.cli.test_sleep import Laptop
from tests.games import full_rounds
from tests.table.tables import Notes


class Typist(Sitting):
    def type(self, *lines):
        """The outcome of the last line. An empty one is a bare Enter."""
        return [self.submit(line) if line else self.submit_empty_line() for line in lines][-1]

    def edit(self, line):
        return self.submit(line, is_edit=True)

    @property
    def totals(self):
        game = self.table.load().game
        return [total(player, game.rules) for player in game.players]

    @property
    def unsaved(self):
        return [line.text for line in (self.held.open, *self.held.waiting) if line]


@pytest.fixture
def typist(yacht, monkeypatch):
    monkeypatch.setattr(stray_enter, "monotonic", count().__next__)  # a second between lines
    yacht("new Ann Bob Cy")
    with closing(Typist(Session(Folder(yacht.home), Notes()), Setup(), is_live=True)) as sitting:
        yield sitting


@pytest.fixture
def ring(typist, monkeypatch):
    monkeypatch.setattr(clock, "time", laptop := Laptop())

    def run_the_clock_out():
        typist.type("timer 1")
        laptop.seconds += 2

    return run_the_clock_out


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


@pytest.mark.parametrize("way", ["mend", "mend 1", "fix ann call 5s"])
def test_an_offer_that_clears_the_way_goes_in_before_the_open_line(typist, way):
    typist.type("call 6s", "55512 5s")
    assert not typist.held.open.refusal.advice[0].is_instead
    typist.type(way)
    assert (typist.totals, typist.unsaved) == ([30, 0, 0], [])


def test_the_words_mend_and_drop(typist):
    typist.type("call 6s", "55512 5s", "6661 6s", "11123 1s")
    assert typist.type("mend 9").refusal.reason.code == "prompt_no_such_offer"
    typist.type("mend 2", "drop", "2222 2s", "mend 22223 2s")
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
    typist.type("mend")
    assert ([turn.points for turn in typist.game.players[0].turns], typist.unsaved) == ([total], [])


@pytest.mark.parametrize(
    ("turn", "echo"),
    [("66666 yacht", "yacht!"), ("66666 / 5k", "yacht!"), ("66612 / yacht!", "66666")],
)
def test_a_cheer_and_its_dice_are_not_two_players_turns(typist, turn, echo):
    typist.type(*turn.split(" / "), echo)
    assert (typist.totals, typist.unsaved) == ([50, 0, 0], [echo])
    typist.type("drop", "55512 fives")
    assert typist.totals == [50, 15, 0]


def test_a_die_that_is_refused_too_does_not_take_the_place_of_the_one_before(typist):
    typist.type("44426", "keep 444", "4", "1", "fours")
    assert typist.unsaved == ["4", "1", "fours"]


def test_dice_with_no_name_after_two_calls_ask_whose_they_are(typist):
    typist.type("ann calls sixes", "bob calls fives", "66612", "done", "55512", "done")
    assert [it.line for it in typist.held.open.refusal.advice] == ["Ann 66612", "Bob 66612"]
    typist.type("mend 1")
    assert [it.line for it in typist.held.open.refusal.advice] == ["Bob 55512", "Cy 55512"]
    typist.type("mend 1")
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
    assert [it.entry.seat for it in typist.held.open.refusal.advice] == [0, 2]
    typist.type("mend 2")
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


@pytest.mark.parametrize("word", ["mend", "mend 2", "drop"])
def test_mend_and_drop_hold_nothing_up_when_no_line_is_open(typist, word):
    assert typist.type("44441", word).refusal.reason.code == "prompt_nothing_open"
    typist.type("fours")
    assert (typist.totals, typist.unsaved) == ([16, 0, 0], [])


def test_a_box_that_pays_only_for_another_players_dice_asks_whose_it_is(typist):
    typist.type("44412", "b 66123", "fours")
    assert [it.line for it in typist.held.open.refusal.advice] == ["Bob fours", "Ann fours"]
    typist.type("mend 2")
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
    ("mend", "boxes"), [("mend 1", ["fours"]), ("mend 2", ["choice", "fours"])]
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
@pytest.mark.parametrize(("mend", "total"), [("mend 1", 46), ("mend 2", 30)])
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


def test_a_question_ends_no_turn(typist):
    typist.type("55512", "fives?", "drop", "55556", "fives")
    assert (typist.totals, typist.unsaved) == ([20, 0, 0], [])


@pytest.mark.parametrize(
    ("lines", "totals"),
    [
        ("44441 / fours /  / 66123 / 66645 / 66661 / sixes", [16, 24, 0]),
        ("44441 / fours /  / b 66123 / b 66645 / b sixes", [16, 18, 0]),
        ("44426 / 44431 /  / 44443 / fours", [16, 0, 0]),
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
| y | n | mend | mend | mend 2 | drop | drop all | | | timeup | add Di | bob leaves | reseat c b a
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
