"""Which offers the live prompt adds to a refusal, and which of them comes first."""

import pytest


@pytest.mark.parametrize(
    ("lines", "totals"),
    [
        ("12366 / 45 / ss", [30, 0, 0]),
        ("12366 / 45 ss", [30, 0, 0]),
        ("calls ss / 12366 / 45 / done", [60, 0, 0]),
        ("44466 / 61 / sixes", [18, 0, 0]),
        ("44426 / 41 / choice", [17, 0, 0]),
    ],
)
def test_a_missing_keep_is_the_one_that_suits_the_box(typist, lines, totals):
    typist.type(*lines.split(" / "), "mend")
    assert (typist.totals, typist.unsaved) == (totals, [])


@pytest.mark.parametrize(
    ("lines", "totals"),
    [
        ("12345 / ss / Ann 12344 / 44412 / fours", [30, 12, 0]),
        ("12345 / ss / Ann calls 6s / 66612 / done", [30, 36, 0]),
        ("12345 / ss / Ann 55512 5s", [30, 15, 0]),
        ("52161 / 11122 / Cy full house", [7, 0, 0]),
        ("12345 ss / 23456 bs / 66123 / Ann 66645 / sixes", [30, 30, 18]),
        ("edit --rules classic / 12345 / ss / Ann 55512 5s", [30, 15, 0]),
    ],
)
def test_a_wrong_name_is_first_offered_to_the_player_who_is_up(typist, lines, totals):
    typist.type(*lines.split(" / "), "mend")
    assert (typist.totals, typist.unsaved) == (totals, [])


@pytest.mark.parametrize("lines", ["Ann calls fives / 55123 / done", "Ann 55123 / 55554 / fives"])
def test_the_next_round_may_follow_the_last_players_forgotten_box(typist, lines):
    typist.type("12345 ss", "23456 bs", "66612", *lines.split(" / "), "mend")
    assert (typist.totals, typist.unsaved) == ([50, 30, 18], [])


def test_the_same_box_again_is_first_offered_as_its_fix(typist):
    typist.type("44421 fours", "Ann 44441 fours", "mend")
    assert (typist.totals, typist.unsaved) == ([16, 0, 0], [])


@pytest.mark.parametrize(
    ("lines", "totals"),
    [
        ("44441 / calls fives / 55123 / done", [16, 20, 0]),
        ("44426 / 44416 / 44412 / calls fives / 55123 / done", [12, 20, 0]),
        ("calls fours / 44412 / calls fives / 55123 / done", [24, 20, 0]),
        ("44412 / calls fives / 55123 / 55124 / 55126 / done", [12, 20, 0]),
        ("44412 / calls fours / 44441 / done", [32, 0, 0]),
    ],
)
def test_a_call_after_a_throw_follows_a_forgotten_box_or_is_late(typist, lines, totals):
    typist.type(*lines.split(" / "), "mend")
    assert (typist.totals, typist.unsaved) == (totals, [])


@pytest.mark.parametrize(("mend", "total"), [("mend", 16), ("mend Ann choice", 21)])
def test_throws_that_went_to_an_early_caller_go_back_to_their_player(typist, mend, total):
    typist.type("bob calls sixes", "44123", "keep 44", "415", "44445", "fours")
    typist.type("b 66123", "66124", "66612", "done", mend)
    assert (typist.totals, typist.unsaved) == ([total, 36, 0], [])
    assert [len(player.turns[0].throws) for player in typist.game.players[:2]] == [3, 3]


def test_a_whole_turn_that_lacks_its_name_takes_none_of_the_callers_throws(typist):
    typist.type("bob calls sixes", "66612", "44415 fours", "b done", "mend")
    assert (typist.totals, typist.unsaved) == ([12, 36, 0], [])


def test_the_offer_that_lets_the_waiting_lines_in_comes_first(typist):
    typist.type("44426", "44441", "44442", "44412")
    assert typist.held.open.refusal.advice[0].line == "fix Ann 44412"
    typist.type("44413", "44415", "fours", "mend")
    assert (typist.totals, typist.unsaved) == ([16, 12, 0], [])


@pytest.mark.parametrize(
    ("lines", "mend", "totals"),
    [
        ("66612 / 66635 / 44125 / 44413 / fours", "mend sixes", [18, 12, 0]),
        ("66612 / 66635 / 44125 / 44413 / fours", "mend 18 sixes", [18, 12, 0]),
        ("23456 / 44125 / 44413 / 44446 / fours", "mend Ann bs", [30, 16, 0]),
        ("66612 / 66655 / 44125 / 44413 / fours", "mend fh", [28, 12, 0]),
        ("66612 / 66655 / 44125 / 44413 / fours", "mend choice", [28, 12, 0]),
        ("calls sixes / 66612 / 66635 / 44125 / 44413 / fours", "mend done", [36, 12, 0]),
    ],
)
def test_a_forgotten_box_alone_goes_with_the_dice_that_ended_the_turn(typist, lines, mend, totals):
    typist.type(*lines.split(" / "), mend)
    assert (typist.totals, typist.unsaved) == (totals, [])


@pytest.mark.parametrize(("mend", "total"), [("offer a", 2), ("offer c", 0)])
def test_it_asks_which_throw_if_the_forgotten_box_pays_more_for_another(typist, mend, total):
    typist.type("66612", "66635", "44125", "44413", "fours", "mend twos")
    assert (typist.totals, typist.held.open.refusal.reason.code) == ([0] * 3, "prompt_which_throw")
    typist.type(mend)
    assert (typist.totals, typist.unsaved) == ([total, 12, 0], [])


@pytest.mark.parametrize(
    ("lines", "mend", "totals"),
    [
        ("26512 / 2242622225 / 4k", "mend", [8, 0, 0]),
        ("26512 / 2242622225 / 4k", "mend 22426", [8, 0, 0]),
        ("44412 44434 / fours", "mend", [16, 0, 0]),
        ("calls sixes 66123 / 66612 / done", "mend", [36, 0, 0]),
        ("44412 fours 66123 / 66612 / sixes", "mend", [12, 18, 0]),
    ],
)
def test_two_lines_with_no_enter_between_them_both_go_in(typist, lines, mend, totals):
    typist.type(*lines.split(" / "), mend)
    assert (typist.totals, typist.unsaved) == (totals, [])


def test_a_forgotten_box_finds_its_dice_where_no_end_was_offered(typist):
    typist.type("53656", "36366", "66313", "66246", "66656", "sixes", "mend fh", "mend")
    assert (typist.totals, typist.unsaved) == ([24, 24, 0], [])


def test_the_rest_of_a_saved_box_is_not_offered_as_the_next_players_call(typist):
    typist.type("22255", "full", "house")
    assert (typist.totals, typist.held.open.refusal.advice) == ([16, 0, 0], ())


def test_dice_unlike_an_interrupted_turn_are_first_offered_to_another_player(typist):
    typist.type("66123", "66645", "Bob calls fives", "55512", "done", "12345", "ss", "mend")
    assert (typist.totals, typist.unsaved) == ([0, 30, 30], [])


def test_a_box_that_follows_the_next_players_call_is_offered_to_the_thrower(typist):
    typist.type("66123", "Bob calls ones", "sixes", "mend")
    assert (typist.totals, typist.unsaved) == ([12, 0, 0], [])


def test_a_turn_may_have_ended_before_another_players_turn_was_typed(typist):
    typist.type("44441 fours", "66123", "66645", "Cy 11123 ones", "66652", "66655", "fh")
    typist.type("mend 66645 sixes")
    assert (typist.totals, typist.unsaved) == ([44, 18, 3], [])


def test_the_fix_of_a_call_takes_the_place_of_no_and_a_box(typist):
    typist.type("calls fives", "no sixes", "66123", "66645", "sixes", "mend")
    assert (typist.totals, typist.unsaved) == ([36, 0, 0], [])


def test_every_made_hand_of_the_turn_is_offered_as_its_end(typist):
    typist.type("12266", "22662", "22666", "66642", "66654", "sixes")
    assert "Ann 22266 full house" in [it.line for it in typist.held.open.refusal.advice]
    typist.type("mend Ann 22266 full house")
    assert (typist.totals, typist.unsaved) == ([18, 18, 0], [])


@pytest.mark.parametrize(("dice", "offers"), [("6664", []), ("1245", ["Ann 6+1245"])])
def test_four_dice_that_hold_the_last_pair_are_offered_no_keep(typist, dice, offers):
    typist.type("66123", dice)
    assert [it.line for it in typist.held.open.refusal.advice] == offers


@pytest.mark.parametrize("die", range(1, 7))
def test_a_number_after_mend_is_a_die_and_never_an_offer(typist, die):
    typist.type("44426", "44446", "keep 4444", "keep 11", "choice", f"mend {die}")
    assert (typist.totals, typist.unsaved) == ([16 + die, 0, 0], [])


def test_offers_go_by_letter(typist):
    typist.type("44426", "keep 444", "keep 51", "choice")
    assert typist.type("offer 1").refusal.reason.code == "prompt_no_such_offer"
    typist.type("offer a")
    assert (typist.totals, typist.unsaved) == ([18, 0, 0], [])


def test_a_throw_is_not_offered_for_taking_back_ahead_of_lines_that_wait(typist):
    typist.type("44426", "keep 44", "425", "keep 55")
    assert [offer.line for offer in typist.held.open.refusal.advice] == ["undo Ann"]
    typist.type("512", "fives")
    assert typist.held.open.refusal.advice == ()
    typist.type("mend fix Ann 44455")
    assert (typist.totals, typist.unsaved) == ([15, 0, 0], [])


def test_redo_clears_the_way_for_a_line_that_an_oops_got_refused(typist):
    typist.type(
        "edit --rules classic", "66612", "sixes", "oops", "Bob 44413 4s", "11123 1s", "redo"
    )
    assert (typist.totals, typist.unsaved) == ([18, 12, 3], [])


def test_a_wrong_name_is_offered_to_whoever_is_up_before_an_old_turn_is_changed(typist):
    typist.type("44441 4k", "12345 ss", "23456 bs", "55521 5s", "Ann 33331 4k", "mend")
    assert (typist.totals[:2], typist.unsaved) == ([31, 42], [])


def test_a_refused_box_is_not_offered_with_the_next_players_dice(typist):
    typist.type("33331", "keep 3333", "yacht", "22456", "22213", "twos", "mend")
    assert (typist.totals, typist.unsaved) == ([50, 6, 0], [])


@pytest.mark.parametrize("turn", ["66612 6s", "66612 / sixes", "three sixes"])
@pytest.mark.parametrize("end", ["*", "called"])
def test_a_call_that_enter_cut_from_its_turn_is_offered_as_a_fix(typist, turn, end):
    typist.type(*turn.split(" / "), end, "55512", "fives", "mend")
    assert (typist.totals, typist.unsaved) == ([36, 15, 0], [])


def test_a_bonus_that_enter_cut_from_its_turn_is_offered_as_a_fix(typist):
    typist.type("edit --rules yahtzee", "yahtzee 50", "1x1", "1x1", "1x5", "1x2", "1x2")
    typist.type("fh 25", "bonus", "mend")
    assert (typist.totals, typist.unsaved) == ([180, 3, 3], [])


def test_a_wrong_name_is_offered_to_whoever_is_up_before_two_turns_are_swapped(typist):
    typist.type("a 44412 4s", "a 44446 4s", "c 11123 1s", "a 33312 3s", "mend")
    assert (typist.totals, typist.unsaved) == ([21, 16, 3], [])
