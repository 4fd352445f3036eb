"""Changing the rules of a game in play, and changing any edit back."""

import shlex
from contextlib import suppress

import pytest
from hypothesis import given

from scorekeeper.engine.other_rules import under_rules
from scorekeeper.engine.summary import summarise
from scorekeeper.errors import IllegalError
from tests.games import enter, full_rounds, played_logs, rule_sets, tied
from tests.naive import naive_total
from tests.replaying import survives_export
from tests.running import EXAMPLES
from tests.terminal import Terminal

TWO_ROUNDS = ["44441 4k", "22555 fh", "23456 bs", "66666 yacht"]


def totals(yacht):
    return {each["name"]: each["total"] for each in yacht.json()["players"]}


def way_back(result):
    return result.out.partition("To change it back: ")[2].strip()


@pytest.mark.parametrize(
    ("flags", "ann", "bob"),
    [
        ("--rules classic", 47, 69),
        ("--rules yahtzee", 57, 75),
        ("--rules yatzy", 36, 69),
        ("--set yacht=100", 46, 119),
        ("--rules classic --set yacht=100", 47, 119),
    ],
)
def test_every_turn_is_scored_again_and_play_goes_on(yacht, flags, ann, bob):
    yacht("play Ann Bob", stdin="\n".join([*TWO_ROUNDS, "33126", "keep 33", "333", "undo"]))
    yacht(f"edit {flags}")
    assert (totals(yacht), yacht.player("Ann")["kept"]) == ({"Ann": ann, "Bob": bob}, [3, 3])
    yacht.enter("redo", "threes")
    assert totals(yacht)["Ann"] == ann + 15


@pytest.mark.parametrize(
    ("lines", "flags", "named"),
    [
        (["4s 8", "66123 6s*"], "--rules classic", "Bob's 24 in Sixes in round 1"),
        (["6s*"], "--set calls=no", "Ann's turn in round 1"),
        (["fh 19"], "--rules yahtzee", "Ann's 19 in Full House in round 1"),
        (["ch 19"], "--set boxes=-choice", "Ann's 19 in Choice in round 1"),
        (["5k 50", "1s 1", "44444 ch"], "--rules yahtzee", "Ann's 20 in Choice in round 2"),
        (["Bob 4s 8"], "--rules classic", "Bob's 8 in Fours in round 1"),
    ],
)
def test_a_turn_that_would_be_illegal_is_named(yacht, lines, flags, named):
    yacht("play Ann Bob", stdin="\n".join(lines))
    assert f"{named} would be illegal" in yacht.refuses(f"edit {flags}")


@pytest.mark.parametrize(
    ("lines", "ann", "bob"),
    [
        (["66123 6s*", "4s 8", "fix Ann sixes not called"], 12, 8),
        (["Bob 44441 4k", "Ann 4s 8"], 8, 17),
        (["44441", "4k 16"], 17, 0),
        (["Ann 33336", "Bob 11123", "timeup"], 18, 8),
    ],
)
def test_the_cards_count_as_they_stand_however_they_were_entered(yacht, lines, ann, bob):
    yacht("play Ann Bob", stdin="\n".join(lines))
    boxes = {name: list(yacht.player(name)["boxes"]) for name in ("Ann", "Bob")}
    assert "entered afresh" in yacht("edit --rules classic").err
    assert totals(yacht) == {"Ann": ann, "Bob": bob}
    assert {name: list(yacht.player(name)["boxes"]) for name in boxes} == boxes


def test_tie_break_dice_count_only_while_they_are_owed(yacht):
    yacht("play Ann Bob", stdin="\n".join([*full_rounds("Ann Bob"), "tiebreak Ann 2 Bob 5"]))
    yacht("edit --set yacht=100")
    assert yacht.json()["winners"] == ["Bob"]
    yacht("edit --rules classic")
    assert yacht.json()["winners"] == ["Ann", "Bob"]


@pytest.mark.parametrize(
    ("rules", "lines", "flags", "total"),
    [
        ("calls", "yacht!", "--set yacht=100", 100),
        ("calls", "5k*\nscore 50", "--set yacht=100", 200),
        ("calls", "scratch 5k\nfix Ann 5k 50", "--set yacht=100", 100),
        ("calls", "bs 30", "--rules yatzy", 20),
        ("yahtzee", "got a full house", "--set full_house=30", 30),
    ],
)
def test_a_box_that_was_made_pays_its_new_amount(yacht, rules, lines, flags, total):
    yacht(f"play Ann --rules {rules}", stdin=lines)
    before = totals(yacht)
    edited = yacht(f"edit {flags}")
    assert totals(yacht) == {"Ann": total}
    yacht(*shlex.split(way_back(edited))[1:])
    assert totals(yacht) == before


def test_a_straight_that_may_not_be_one_under_the_new_rules_is_not_paid(yacht):
    yacht("play Ann --rules yahtzee", stdin="large straight 40")
    assert "would be illegal" in yacht.refuses("edit --rules yatzy")


@pytest.mark.parametrize(
    "way_on",
    [
        ["fix Ann 4k 44441", "edit --rules classic"],
        ["fix Ann 4k 0", "edit --rules classic", "fix Ann 4k 17"],
    ],
)
def test_points_that_the_new_rules_may_pay_otherwise_are_refused(yacht, way_on):
    yacht("play Ann", stdin="4k 16\n4s 12")
    assert "rules, Ann's 16 in Four of a Kind may pay" in yacht.refuses("edit --rules classic")
    for command in way_on:
        yacht(command)
    assert totals(yacht) == {"Ann": 29}


@pytest.mark.parametrize(
    ("lines", "advice", "way_on"),
    [
        (["fh 27"], "Give the dice with fix first", ["fix Ann fh 55566"]),
        (["b 5s 15", "a 4s 12", "b 66612"], "Finish the round", ["score b 6s", "score a 1s 1"]),
    ],
)
def test_a_refusal_says_how_to_get_to_the_new_rules(yacht, lines, advice, way_on):
    yacht("play Ann Bob", stdin="\n".join(lines))
    assert advice in yacht.refuses("edit --rules yahtzee")
    for command in way_on:
        yacht(command)
    assert "yahtzee" in yacht("edit --rules yahtzee").out


def test_the_points_of_a_copied_card_stand_as_written(yacht):
    yacht("import -", stdin="players: Ann\ncopied: Ann, four_of_a_kind 16")
    yacht("edit 1 --rules classic")
    assert yacht.json("standings --game 1")["players"][0]["total"] == 16


def test_a_stated_bonus_is_not_dropped_by_rules_without_one(yacht):
    yacht("play Ann --rules yahtzee", stdin="yahtzee 50\nfives 15\n4k 25 bonus")
    refusal = yacht.refuses("edit --set extra_yacht=0")
    yacht(refusal.partition("  yacht ")[2].partition("#")[0].strip())
    yacht("edit --set extra_yacht=0")
    assert totals(yacht) == {"Ann": 90}


def test_leaving_a_tie_break_that_is_no_longer_owed_does_not_count():
    log = enter(tied("Mum Dad Al"), "mum 2", "remove al", "dad 1")
    game = under_rules(log, log.game.rules.changed(tie_break=False)).log.game
    assert summarise(game)["winners"] == ["Mum", "Dad", "Al"]


def test_no_game_is_changed_unless_all_can_be(yacht):
    yacht("play Ann", stdin="44441 4k\nnew Bob\n44441 4k*")
    assert "Game 2 keeps its rules" in yacht.refuses("edit 1-2 --rules classic")


def test_a_copied_card_is_scored_again_too(yacht):
    yacht("import", EXAMPLES / "paper-card.csv")
    yacht("edit --set upper_bonus=35 --set upper_bonus_at=60")
    assert totals(yacht) == {"Ann": 188, "Bob": 162, "Zoë": 202}
    assert "Ann's 36 in Sixes would be illegal" in yacht.refuses("edit --rules classic")


@pytest.mark.parametrize("at_the_prompt", [False, True])
@pytest.mark.parametrize(
    "flags", ["--date 2026-01-02", "--event Other", "--no-event", "--rules yatzy --event Other"]
)
def test_every_edit_gives_the_command_that_changes_it_back(yacht, flags, at_the_prompt):
    house = ("name=Dee's rules", "boxes=+one_pair -choice", "yacht=100")
    settings = [word for each in house for word in ("--set", each)]
    yacht("play", "Ann", "--event", 'The "$5" Cup', *settings, stdin="66666 yacht")
    before = yacht.json("games"), yacht.json()
    command = way_back(yacht(f"edit {flags}"))
    assert (yacht.json("games"), yacht.json()) != before
    if at_the_prompt:
        yacht.enter(command)
    else:
        yacht(*shlex.split(command)[1:])
    assert (yacht.json("games"), yacht.json()) == before


def test_both_screens_follow_a_change_of_rules(yacht):
    yacht("play Ann Bob", stdin="\n".join(TWO_ROUNDS))
    with Terminal("play") as table, Terminal("card", "--watch") as watcher:
        watcher.wait_for("Round 3 of 12")
        table.enter("edit --rules yahtzee", "yacht edit 1 --rules calls")
        assert table.row("Total") == ["57", "75"]
        watcher.wait_for("now scored by yahtzee")
        table.enter("33312 3k", "Ann scores 12 in Three of a Kind")


@given(played_logs(), rule_sets)
def test_any_game_under_any_rules_keeps_its_turns_and_has_the_right_totals(log, other):
    own = log.game.rules
    near = own.changed(yacht=77, four_of_a_kind="all", upper_bonus=5, tie_break=not own.tie_break)
    assert under_rules(log, own).log.game == log.game
    for rules in (other, near, own.changed(order="seats"), own.changed(extra_yacht=9)):
        with suppress(IllegalError):
            rescored = under_rules(log, rules).log
            survives_export(rescored)
            cards = {each["name"]: each for each in summarise(rescored.game)["players"]}
            for was, now in zip(log.game.players, rescored.game.players, strict=True):
                for old, new in zip(was.turns, now.turns, strict=True):
                    assert (new.box.key, new.called) == (old.box.key, old.called)
                    # Points are the last throw's dice if those now pay them.
                    on_record = [throw.dice for throw in old.throws[-1:] if not old.has_dice]
                    assert new.dice in (old.dice, *on_record)
                said = [turn.box.key for turn in now.turns if turn.said_five_alike]
                total, _ = naive_total(cards[was.name]["boxes"], rules.settings, said)
                assert (cards[was.name]["total"], now.left) == (total, was.left)
