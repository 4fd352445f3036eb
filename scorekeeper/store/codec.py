"""Values as they stand in a saved game, and back. Released shapes never change.

Decoding checks shape alone. What may be typed today has no say in what was saved before.
"""

from typing import Any

from scorekeeper.engine import events
from scorekeeper.engine.boxes import Box, Card
from scorekeeper.engine.dice import Throw
from scorekeeper.engine.rules import RULE_SETS, Rules
from scorekeeper.engine.settings import SETTINGS
from scorekeeper.errors import MalformedError, YachtError
from scorekeeper.phrases import closest, quoted
from scorekeeper.store.migrations import frozen_defaults

Fields = dict[str, Any]
DAMAGE = (YachtError, ValueError, LookupError, TypeError, AttributeError)
"""What decoding raises for a value of the wrong shape."""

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
    if not value.strip() or not _is_showable(value):
        raise MalformedError(f"{quoted(value)} cannot be shown as a name.")
    return " ".join(value.split())


def _is_showable(text: str) -> bool:
    if text.isprintable():
        return True
    return not any(first <= char <= last for char in text for first, last in _UNSHOWABLE)


def encode_rules(rules: Rules) -> Fields:
    return {"name": rules.name, "base": rules.base, **rules.settings}


def decode_rules(fields: Fields) -> Rules:
    base = RULE_SETS[fields["base"]]
    stored = {key: fields[key] for key in SETTINGS if key in fields}
    missing = [key for key in SETTINGS if key not in fields]
    for key in fields.keys() - {"name", "base", *SETTINGS}:
        # Otherwise a slip in a hand-mended save would quietly bring in the default.
        if meant := closest(key, missing, cutoff=0.8):
            raise MalformedError(f"{quoted(key)} is not a setting; it may be {meant} mistyped.")
    settings = frozen_defaults(base.name) | stored
    return base.changed(name=decode_name(fields["name"]), **settings)


def encode_event(event: events.Event) -> Fields:
    match event:
        case events.Called(seat, box):
            return _fields(event.kind, seat=seat, box=box)
        case events.Threw(seat, throw):
            return _fields(event.kind, throw, seat=seat)
        case events.Scored(seat, final, chosen):
            return _fields(event.kind, final, seat=seat, box=chosen)
        case events.TieBreak(dice):
            return _fields(event.kind, throws=[list(pair) for pair in dice])
        case events.TimeUp():
            return _fields(event.kind)
        case events.Fixed(seat, box, final, to, called):
            return _fields(event.kind, final, seat=seat, box=box, to=to, called=called)
        case events.Joined(name):
            return _fields(event.kind, name=name)
        case events.Left(seat):
            return _fields(event.kind, seat=seat)
        case events.Renamed(seat, name):
            return _fields(event.kind, seat=seat, name=name)


def _fields(kind: str, throw: Throw | None = None, **values: object) -> Fields:
    """Whatever is None is left out."""
    fields: Fields = {"do": kind}
    for key, value in values.items():
        if value is not None:
            fields[key] = value.key if isinstance(value, Box) else value
    if throw:
        fields["dice"] = list(throw.dice)
        if throw.kept is not None:
            fields["kept"] = list(throw.kept)
    return fields


def decode_event(fields: Fields, card: Card) -> events.Event:
    throw = Throw(fields["dice"], fields.get("kept")) if "dice" in fields else None
    match fields["do"]:
        case "call":
            return events.Called(_seat(fields["seat"]), _box(fields["box"], card))
        case "throw" if throw:
            return events.Threw(_seat(fields["seat"]), throw)
        case "score":
            box = _box_if_any(fields.get("box"), card)
            return events.Scored(_seat(fields["seat"]), throw, box)
        case "tiebreak" if fields["throws"]:
            return events.TieBreak(tuple((_seat(seat), die) for seat, die in fields["throws"]))
        case "timeup":
            return events.TimeUp()
        case "fix" if isinstance(fields.get("called", False), bool):
            box, to = _box(fields["box"], card), _box_if_any(fields.get("to"), card)
            return events.Fixed(_seat(fields["seat"]), box, throw, to, fields.get("called"))
        case "join":
            return events.Joined(decode_name(fields["name"]))
        case "leave":
            return events.Left(_seat(fields["seat"]))
        case "rename":
            return events.Renamed(_seat(fields["seat"]), decode_name(fields["name"]))
    raise ValueError("unknown entry")


def _seat(value: object) -> int:
    if type(value) is not int or value < 0:
        raise ValueError("not a seat")
    return value


def _box(key: object, card: Card) -> Box:
    for box in card:
        if box.key == key:
            return box
    raise ValueError("not a box on this card")


def _box_if_any(key: object, card: Card) -> Box | None:
    return None if key is None else _box(key, card)
