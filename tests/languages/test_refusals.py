"""Every refusal that a phone can meet has its own sentence, in every language."""

import random
import re
import tomllib
from collections import defaultdict
from typing import get_args

import msgspec
import pytest

from scorekeeper.engine.clock import Clock
from scorekeeper.errors import YachtError
from scorekeeper.languages.files import codes, load
from scorekeeper.notation.names import read_typed_name
from scorekeeper.web import entries, taps
from scorekeeper.web.words import as_phone_error
from tests.games import table
from tests.test_reasons import MAKERS, SOURCE, calls_in, codes_in, fields_of

ENGLISH = load("en").refusals
NOT_FOR_PHONES = {
    "the shape of a tap rules it out": """
        bad_face not_five_dice no_such_seat cannot_be_saved not_on_card no_dice_or_box box_needed
        box_needed_among concerns_another""",
    "a phone is told that time is up, or that there is no bell": """
        call_after_time box_after_time time_already_up round_ended_in_time turn_ended_in_time
        no_seat_to_spare everyone_spared time_would_discard clock_has_rung clock_not_running
        bad_timer_order""",
    "a phone sends a keep only with its next throw": """
        no_throw_to_keep keep_after_last_throw keep_ends_turn""",
    "a phone is offered only an Undo that works": """
        nothing_to_take_back no_steps_to_undo nothing_to_undo too_many_to_undo no_steps_to_redo
        taken_back_not_undone nothing_to_redo too_many_to_redo""",
    "only the laptop seats a new game, reseats, gives a turn away or mends a call in progress": """
        no_players nobody_stayed named_twice reseat_leaves_out one_player_or_more one_player_or_two
        teams_need_quotes already_their_turn owner_playing_for_box owner_has_other_entries
        owner_called_box owner_filled_box no_turn_in_progress no_call_to_remove""",
    "only the laptop copies a card, enters a result, changes the rules or asks the coach": """
        impossible_total total_is_from_boxes totals_for_some result_not_undone no_chances_once_ended
        not_ended
        dice_pay_otherwise dice_without_a_tie rules_without_tie_break tie_break_without_contender
        tie_break_not_entered
        has_a_card box_copied_twice every_box_called bonus_out_of_range card_not_copied
        bonus_not_a_multiple copied_bonus_needs_yacht bonus_earned_since not_on_that_card
        may_pay_otherwise card_illegal turn_illegal called_turn_illegal turn_illegal_in_mid_round
        points_illegal give_the_dice_first points_in_box points_in_round turn_in_round""",
}
NEVER_MET = {code for text in NOT_FOR_PHONES.values() for code in text.split()}


def _values_by_code():
    """The names of the values that each code is given, wherever it is raised."""
    found = defaultdict(list)
    for _, call in calls_in("**/*.py"):
        if call.func.id in (*MAKERS, "PhoneError"):
            for code in codes_in(call.args[0]):
                found[code].append({keyword.arg for keyword in call.keywords})
    return found


@pytest.fixture(scope="module")
def can_be_met():
    """A new code of the rules counts as one, until it is listed above."""
    of_the_rules = tomllib.loads((SOURCE / "reasons/rules.toml").read_text("utf-8"))
    of_the_web = [call for _, call in calls_in("web/*.py") if call.func.id == "PhoneError"]
    found = {*of_the_rules, *(code for call in of_the_web for code in codes_in(call.args[0]))}
    for name in ("", "a#b", "a,b", "12345", "a\0"):
        with pytest.raises(YachtError) as refused:
            read_typed_name(name)
        found.add(refused.value.reason.code)
    return {code for code in found - NEVER_MET if not code.startswith("if_")}


@pytest.mark.parametrize("code", codes())
def test_it_has_each_refusal_that_a_phone_can_meet_and_no_other(can_be_met, code):
    assert set(load(code).refusals) == can_be_met


def test_each_blank_is_given_a_value_wherever_its_refusal_is_raised():
    given = _values_by_code()
    lacking = {
        code: fields_of(sentence) - values
        for code, sentence in ENGLISH.items()
        for values in given[code]
    }
    assert {code: fields for code, fields in lacking.items() if fields} == {}


def _any_tap(game, rng):
    """A well-formed tap for any seat, with no regard for the rules."""
    seat, boxes = rng.randrange(len(game.players)), [box.key for box in game.rules.card]
    dice = rng.choice([[rng.randint(1, 6)] * 5, [rng.randint(1, 6) for _ in range(5)]])
    values = {
        **{"id": "x", "waited": 0, "game": 1, "seat": game.players[seat].id, "revision": ""},
        **{"box": rng.choice(boxes), "to": rng.choice(boxes), "dice": dice, "die": dice[0]},
        "kept": rng.choice([[], [], [], dice[:2], dice, [6]]),
        "points": rng.choice([0, 7, 12, 25, 30, 40, 50, -1]),
        "called": rng.random() < 0.5,
        "five_alike": rng.random() < 0.3,
    }
    kind = rng.choice(get_args(taps.EntryTap))
    return msgspec.convert({key: values[key] for key in kind.__struct_fields__}, kind)


def test_taps_at_random_meet_only_refusals_that_every_language_can_say(monkeypatch):
    monkeypatch.setattr(entries, "require_revision", lambda *arguments: None)
    rng, met = random.Random(1), {}
    for rules, settings in [("calls", {}), ("yahtzee", {}), ("yahtzee", {"calls": True})] * 3:
        log = table("Ann Bob", rules, **settings)
        for _ in range(2500):
            try:
                log.enter(entries.entry_for(_any_tap(log.game, rng), log, Clock(), 0))
            except YachtError as error:
                met[error.reason.code] = error.reason
    assert (len(met) > 30, met.keys() - ENGLISH.keys()) == (True, set())
    for language in map(load, codes()):
        for reason in met.values():
            assert not re.search(r"[{}]|Box\(|\(\d+,", as_phone_error(reason).in_words(language))
