"""Values as they stand in a saved game, and back. Released shapes never change.

Decoding checks shape alone. What may be typed today has no say in what was saved before.
"""

import dataclasses
from typing import Any, TypeVar

from scorekeeper.engine import events
from scorekeeper.engine.boxes import Box, Card, box_on
from scorekeeper.engine.copied import CopiedBox, CopiedCard
from scorekeeper.engine.dice import Dice, Throw
from scorekeeper.engine.log import UNKNOWN_ORIGIN, Origin, Step
from scorekeeper.engine.rules import RULE_SETS, SETTING_KEYS, Rules
from scorekeeper.errors import MalformedError, YachtError
from scorekeeper.phrases import closest, quoted
from scorekeeper.store.migrations import frozen_defaults

Fields = dict[str, Any]
T = TypeVar("T")
DAMAGE = (YachtError, ValueError, LookupError, TypeError, AttributeError)
"""What decoding raises for a value of the wrong shape."""

_KINDS: dict[str, tuple[type[events.Event], str]] = {
    "call": (events.Called, "seat box"),
    "throw": (events.Threw, "seat dice kept"),
    "keep": (events.Kept, "seat keeps dice kept"),
    "score": (events.Scored, "seat box points called bonus as_written dice kept"),
    "place": (events.Placed, "seat dice kept"),
    "tiebreak": (events.TieBreak, "throws"),
    "timeup": (events.TimeUp, "spared"),
    "end": (events.Ended, ""),
    "play_on": (events.PlayedOn, ""),
    "fix": (events.Fixed, "seat box to called points owner bonus as_written dice kept"),
    "fix_bonus": (events.FixedBonus, "seat points"),
    "fix_total": (events.FixedTotal, "seat points"),
    "fix_throw": (events.FixedThrow, "seat dice kept"),
    "fix_call": (events.FixedCall, "seat box"),
    "take_back": (events.TakenBack, "seat"),
    "join": (events.Joined, "name restarts_tie_break"),
    "leave": (events.Left, "seat restarts_tie_break"),
    "rename": (events.Renamed, "seat name"),
    "reseat": (events.Reseated, "seats"),
}
"""Each kind of entry by its word in a save, with its event and the keys that it may have.

A key is the name of the event's field, but that a throw is "dice" and "kept", and that the dice
of a keep and of a tie-break are "keeps" and "throws".
"""
_WORDS = {event: word for word, (event, _) in _KINDS.items()}
_FIELDS = {kind: dataclasses.fields(kind) for kind in _WORDS}
_KEYS = {word: {"do", "by", "at", "receipt", *keys.split()} for word, (_, keys) in _KINDS.items()}

# Control characters, line breaks, text-direction marks and half characters: a terminal would obey
# them or fail on them. They are listed, because Unicode's own classes grow with each Python.
_UNSHOWABLE = (
    ("\x00", "\x1f"),
    ("\x7f", "\x9f"),
    ("\u061c", "\u061c"),
    ("\u200e", "\u200f"),
    ("\u2028", "\u202e"),
    ("\u2066", "\u2069"),
    ("\ud800", "\udfff"),
)


def decode_name(value: str) -> str:
    if not value.strip() or not is_showable(value):
        raise MalformedError(f"{quoted(value)} cannot be shown as a name.")
    return " ".join(value.split())


def is_showable(text: str) -> bool:
    if text.isprintable():
        return True
    return not any(first <= char <= last for char in text for first, last in _UNSHOWABLE)


def _require_known(fields: Fields, known: set[str], kind: str | None = None) -> None:
    """Refuse an unknown key, which in a hand-mended save may be a slip that changes a score."""
    if not fields.keys() <= known:
        key = next(key for key in fields if key not in known)
        meant = closest(key, known - fields.keys())
        guess = f"; it may be {meant} mistyped" if meant else ""
        what = f"a key of {quoted(kind)}" if kind else "a setting"
        raise MalformedError(f"{quoted(key)} is not {what}{guess}.")


def encode_rules(rules: Rules) -> Fields:
    return {"name": rules.name, "base": rules.base, **rules.settings}


def decode_rules(fields: Fields) -> Rules:
    _require_known(fields, {"name", "base", *SETTING_KEYS})
    base = RULE_SETS[fields["base"]]
    stored = {key: fields[key] for key in SETTING_KEYS if key in fields}
    settings = frozen_defaults(base.name) | stored
    if not isinstance(settings["boxes"], list):
        raise TypeError("not a list of boxes")
    settings["boxes"] = tuple(settings["boxes"])
    return base.changed(name=decode_name(fields["name"]), **settings)


def encode_copied(card: CopiedCard) -> Fields:
    if card.total is not None:
        fields: Fields = {"total": card.total}
    else:
        fields = {
            "points": {each.box.key: each.points for each in card.boxes},
            "called": [each.box.key for each in card.boxes if each.called],
            "yacht_bonus": card.yacht_bonus,
        }
    if dice := {each.box.key: list(each.throw.dice) for each in card.boxes if each.throw}:
        fields["dice"] = dice
    if card.tie_break_dice or card.lost_tie_break:
        fields |= {"tiebreak": list(card.tie_break_dice), "lost": card.lost_tie_break}
    return fields


def decode_copied(fields: Fields, card: Card) -> CopiedCard:
    kept = {"total"} if "total" in fields else {"points", "called", "yacht_bonus", "dice"}
    _require_known(fields, {*kept, "tiebreak", "lost"}, "copied")
    tie_break = tuple(_exactly(int, die) for die in fields.get("tiebreak", []))
    empty = CopiedCard((), 0, None, tie_break, _exactly(bool, fields.get("lost", False)))
    if "total" in fields:
        return empty._replace(total=_exactly(int, fields["total"]))
    points, called, bonus = fields["points"], fields["called"], fields["yacht_bonus"]
    if any(type(figure) is not int for figure in (*points.values(), bonus)):
        raise ValueError("not points")
    if not isinstance(called, list) or not set(called) <= points.keys():
        raise ValueError("not a list of filled boxes")
    throws = {key: Throw(dice) for key, dice in fields.get("dice", {}).items()}
    boxes = (
        CopiedBox(_box(key, card), paid, key in called, throws.get(key))
        for key, paid in points.items()
    )
    return empty._replace(boxes=tuple(boxes), yacht_bonus=bonus)


def encode_event(event: events.Event) -> Fields:
    """An entry's fields. Any that is at its default is left out."""
    fields: Fields = {"do": _WORDS[type(event)]}
    for field in _FIELDS[type(event)]:
        name, value = field.name, getattr(event, field.name)
        if value is field.default:
            continue
        if isinstance(value, Throw):
            fields["dice"] = list(value.dice)
            if value.kept is not None:
                fields["kept"] = list(value.kept)
        elif isinstance(value, Dice):
            fields["keeps"] = list(value)
        elif isinstance(event, events.TieBreak):
            fields["throws"] = [list(pair) for pair in value]
        elif isinstance(value, Box):
            fields[name] = value.key
        else:
            fields[name] = list(value) if isinstance(value, tuple) else value
    return fields


def decode_event(fields: Fields, card: Card) -> events.Event:
    _require_known(fields, _KEYS[fields["do"]], fields["do"])
    if "kept" in fields and "dice" not in fields:
        raise MalformedError("It has kept dice, but no dice.")
    if "points" in fields and "dice" in fields:
        raise ValueError("both points and dice")
    if fields.get("called") and fields.get("box") is None:
        raise ValueError("a call without a box")
    values: Fields = {}
    for key, value in fields.items():
        match key:
            case "seat" | "owner":
                values[key] = _seat(value)
            case "box" | "to" if value is not None:
                values[key] = _box(value, card)
            case "dice":
                values["throw"] = Throw(value, fields.get("kept"))
            case "keeps":
                values["dice"] = Dice(value)
            case "throws" if value:
                values["dice"] = tuple((_seat(seat), die) for seat, die in value)
            case "seats" | "spared":
                values[key] = tuple(map(_seat, value))
            case "name":
                values[key] = decode_name(value)
            case "points":
                values[key] = _exactly(int, value)
            case "called" | "bonus" | "as_written" | "restarts_tie_break":
                values[key] = _exactly(bool, value)
    event, _ = _KINDS[fields["do"]]
    return event(**values)  # a missing key raises TypeError


def encode_step(step: Step) -> Fields:
    """An entry's fields, with its author, time and receipt if they are known."""
    fields = encode_event(step.event)
    author, time, receipt = step.origin
    if author:
        fields["by"], fields["at"] = author, time
    if receipt:
        fields["receipt"] = receipt
    return fields


def decode_origin(fields: Fields) -> Origin:
    """Read who made an entry and when. No score depends on that, so if damaged it is unknown."""
    author, time, receipt = fields.get("by"), fields.get("at"), fields.get("receipt", "")
    if author in ("laptop", "phone") and type(time) is int and isinstance(receipt, str):
        return Origin(author, time, receipt)
    return UNKNOWN_ORIGIN


def reads_back(event: events.Event, card: Card) -> bool:
    """Whether the event, once saved, would be read as the same."""
    try:
        return decode_event(encode_event(event), card) == event
    except DAMAGE:
        return False


def _exactly(kind: type[T], value: object) -> T:
    if type(value) is not kind:
        raise ValueError(f"not of the type {kind.__name__}")
    return value


def _seat(value: object) -> int:
    if type(value) is not int or value < 0:
        raise ValueError("not a seat")
    return value


def _box(key: object, card: Card) -> Box:
    if box := box_on(card, key):
        return box
    raise ValueError("not a box on this card")
