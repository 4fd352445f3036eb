"""What a mend or an Undo changes on a card, as data that the page puts into its own language."""

from typing import Any

from scorekeeper.engine import events
from scorekeeper.engine.game import Player, yacht_bonus
from scorekeeper.engine.log import Log, Step
from scorekeeper.engine.order import current_round
from scorekeeper.engine.standings import cards_are_full
from scorekeeper.languages.sentences import Writer
from scorekeeper.notation.dice import write_dice
from scorekeeper.web.words import View

_MOST_MENDS_SHOWN = 3


def only_in(player: Player, other: Player) -> list[View]:
    """What is on record for the player and not for the other, who is them at another moment."""
    theirs = _on_record(other)
    return [each for each in _on_record(player) if each not in theirs]


def _on_record(player: Player) -> list[View]:
    """All that is entered for the player. `say` is the key of its words on the page."""
    found: list[View] = [
        {
            "say": "points_in",
            "box": turn.box.key,
            "name": turn.box.english_name,
            "points": f"{turn.points}*" if turn.called else str(turn.points),
            "thrown": write_dice(turn.dice) if turn.dice else "",
        }
        for turn in player.turns
    ]
    for number, die in enumerate(player.tie_break_dice):
        found.append({"say": "a_die", "thrown": str(die), "number": number})
    for number, throw in enumerate(player.throws):
        found.append({"say": "a_throw", "dice": write_dice(throw.dice), "number": number})
    for number, keep in enumerate(player.keeps):
        found.append({"say": "a_keep", "dice": write_dice(keep.dice) or "–", "number": number})
    if player.call:
        found.append({"say": "a_call", "box": player.call.key, "name": player.call.english_name})
    if bonus := yacht_bonus(player):
        found.append({"say": "bonus_earned", "points": bonus})
    return found


def with_entries_in_words(values: dict[str, Any], writer: Writer) -> dict[str, Any]:
    """The values for a sentence, with each list that came from `only_in` put into words."""

    def in_words(entry: dict[str, Any]) -> str:
        box = writer.language.box_name(entry["box"], entry["name"]) if "box" in entry else ""
        text = writer.write(writer.language.page[entry["say"]], **entry | {"box": box})
        return f"{text} ({entry['thrown']})" if entry.get("thrown") else text

    return {
        key: [it if isinstance(it, str) else in_words(it) for it in value]
        if isinstance(value, list)
        else value
        for key, value in values.items()
    }


def mends_of_this_round(log: Log) -> list[View]:
    """The latest mends since the round began, the earliest first, each with who made it."""
    found: list[View] = []
    for step in reversed(log.steps):
        if isinstance(step.event, events.Mend):
            found += _mend_views(step)
        elif _ends_a_round(step):
            break
    return found[:_MOST_MENDS_SHOWN][::-1]


def _ends_a_round(step: Step) -> bool:
    if not step.scorers:
        return False
    return cards_are_full(step.after) or current_round(step.after) > current_round(step.before)


def _mend_views(step: Step) -> list[View]:
    """One for each card that the mend changed. Taking back less than a box is no news."""
    views: list[View] = []
    is_taken_back = isinstance(step.event, events.TakenBack)
    for old, new in zip(step.before.players, step.after.players, strict=True):
        if old == new or (is_taken_back and old.turns == new.turns):
            continue
        was, now = only_in(old, new), [] if is_taken_back else only_in(new, old)
        if was or now:
            who = {"seat": new.id, "by": step.origin.author or "laptop", "at": step.origin.time}
            views.append({**who, "was": was, "now": now, "isTakenBack": is_taken_back})
    return views
