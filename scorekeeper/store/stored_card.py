"""Whether the card stored in a save has the shape that lists and statistics rely on.

The checksum finds slips. This is for a card whose checksum was worked out again after an edit.
"""

from functools import cache
from typing import get_args

from scorekeeper.engine.dice import every_hand
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.standings import Status
from scorekeeper.engine.summary import BoxSummary, PlayerSummary, Summary
from scorekeeper.store.codec import decode_name

_FIGURES = range(1_000_000)


def is_sound(card: Summary, names: list[str], rules: Rules) -> bool:
    """It may also raise any of `codec.DAMAGE`."""
    is_finished = card["status"] == "finished"
    return (
        sorted(map(decode_name, names)) == sorted(player["name"] for player in card["players"])
        and card["rules"] == rules.label
        and card["status"] in get_args(Status)
        and _is_figure(card["round"])
        and bool(card["winners"]) == is_finished
        and {*card["winners"], *card["waiting"]} <= set(names)
        and all(_is_sound_player(player, is_finished, rules) for player in card["players"])
    )


def _is_sound_player(player: PlayerSummary, is_finished: bool, rules: Rules) -> bool:
    if player["left"] or not is_finished:
        return True  # nothing is added up for them
    if rules.has_yacht_bonus and not _is_figure(player["yacht_bonus"]):
        return False
    turns = (player["boxes"][box.key] for box in rules.card)
    return _is_figure(player["place"]) and _is_figure(player["total"]) and all(map(_is_turn, turns))


def _is_turn(turn: BoxSummary) -> bool:
    return _is_figure(turn["points"]) and "called" in turn and tuple(turn["dice"]) in _dice()


@cache
def _dice() -> set[tuple[int, ...]]:
    return {(), *every_hand()}


def _is_figure(value: object) -> bool:
    return type(value) is int and value in _FIGURES
