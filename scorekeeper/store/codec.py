"""Values as they stand in a saved game, and back. Released shapes never change.

Decoding checks shape alone. What may be typed today has no say in what was saved before.
"""

from typing import Any

from scorekeeper.engine import events
from scorekeeper.engine.boxes import Box, Card
from scorekeeper.engine.copied import CopiedBox, CopiedCard
from scorekeeper.engine.dice import Dice, Throw
from scorekeeper.engine.rules import RULE_SETS, SETTING_KEYS, Rules
from scorekeeper.errors import MalformedError, YachtError
from scorekeeper.phrases import closest, quoted
from scorekeeper.store.migrations import frozen_defaults

Fields = dict[str, Any]
DAMAGE = (YachtError, ValueError, LookupError, TypeError, AttributeError)
"""What decoding raises for a value of the wrong shape."""

_KINDS: dict[type[events.Event], tuple[str, str]] = {
    events.Called: ("call", "seat box"),
    events.Threw: ("throw", "seat dice kept"),
    events.Kept: ("keep", "seat keeps dice kept"),
    events.Scored: ("score", "seat dice kept box points called bonus as_written"),
    events.Placed: ("place", "seat dice kept"),
    events.TieBreak: ("tiebreak", "throws"),
    events.TimeUp: ("timeup", ""),
    events.Fixed: ("fix", "seat box dice kept points to called owner bonus as_written"),
    events.FixedBonus: ("fix_bonus", "seat points"),
    events.FixedThrow: ("fix_throw", "seat dice kept"),
    events.FixedCall: ("fix_call", "seat box"),
    events.TakenBack: ("take_back", "seat"),
    events.Joined: ("join", "name restarts_tie_break"),
    events.Left: ("leave", "seat restarts_tie_break"),
    events.Renamed: ("rename", "seat name"),
    events.Reseated: ("reseat", "seats"),
}
"""For each event, its word in a save and the keys that it may have there."""
_ENTRY_KEYS = {kind: {"do", *keys.split()} for kind, keys in _KINDS.values()}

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


def _require_known(fields: Fields, known: set[str], kind: str | None = None) -> None:
    """A slip in a hand-mended save would otherwise be passed over, and change a score."""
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
    return {
        "points": {each.box.key: each.points for each in card.boxes},
        "called": [each.box.key for each in card.boxes if each.called],
        "yacht_bonus": card.yacht_bonus,
    }


def decode_copied(fields: Fields, card: Card) -> CopiedCard:
    _require_known(fields, {"points", "called", "yacht_bonus"}, "copied")
    points, called, bonus = fields["points"], fields["called"], fields["yacht_bonus"]
    if any(type(figure) is not int for figure in (*points.values(), bonus)):
        raise ValueError("not points")
    if not isinstance(called, list) or not set(called) <= points.keys():
        raise ValueError("not a list of filled boxes")
    boxes = (CopiedBox(_box(key, card), paid, key in called) for key, paid in points.items())
    return CopiedCard(tuple(boxes), bonus)


def encode_event(event: events.Event) -> Fields:
    kind, _ = _KINDS[type(event)]
    match event:
        case events.Called(seat, box):
            return _fields(kind, seat=seat, box=box)
        case events.Threw() | events.Placed() | events.FixedThrow():
            return _fields(kind, event.throw, seat=event.seat)
        case events.Kept(seat, dice, thrown):
            return _fields(kind, thrown, seat=seat, keeps=list(dice))
        case events.Scored(seat, final, chosen, points):
            return _fields(
                kind,
                final,
                seat=seat,
                box=chosen,
                points=points,
                called=event.called or None,
                bonus=event.bonus or None,
                as_written=event.as_written or None,
            )
        case events.TieBreak(pairs):
            return _fields(kind, throws=[list(pair) for pair in pairs])
        case events.TimeUp():
            return _fields(kind)
        case events.Fixed(seat, box, final, to, called, points, owner):
            changes = {"to": to, "called": called, "points": points, "owner": owner}
            changes |= {"bonus": event.bonus, "as_written": event.as_written or None}
            return _fields(kind, final, seat=seat, box=box, **changes)
        case events.FixedBonus(seat, bonus):
            return _fields(kind, seat=seat, points=bonus)
        case events.FixedCall(seat, chosen):
            return _fields(kind, seat=seat, box=chosen)
        case events.Joined(name, restarts):
            return _fields(kind, name=name, restarts_tie_break=restarts or None)
        case events.Left(seat, restarts):
            return _fields(kind, seat=seat, restarts_tie_break=restarts or None)
        case events.TakenBack(seat):
            return _fields(kind, seat=seat)
        case events.Renamed(seat, name):
            return _fields(kind, seat=seat, name=name)
        case events.Reseated(seats):
            return _fields(kind, seats=list(seats))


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
    _require_known(fields, _ENTRY_KEYS[fields["do"]], fields["do"])
    if "kept" in fields and "dice" not in fields:
        raise MalformedError("It has kept dice, but no dice.")
    throw = Throw(fields["dice"], fields.get("kept")) if "dice" in fields else None
    match fields["do"]:
        case "call":
            return events.Called(_seat(fields["seat"]), _box(fields["box"], card))
        case "throw" if throw:
            return events.Threw(_seat(fields["seat"]), throw)
        case "keep":
            return events.Kept(_seat(fields["seat"]), Dice(fields["keeps"]), throw)
        case "score":
            box = _box_if_any(fields.get("box"), card)
            is_called = _is_on(fields, "called")
            if is_called and box is None:
                raise ValueError("a call without a box")
            return events.Scored(
                _seat(fields["seat"]),
                throw,
                box,
                _points(fields),
                is_called,
                _is_on(fields, "bonus"),
                _is_on(fields, "as_written"),
            )
        case "place" if throw:
            return events.Placed(_seat(fields["seat"]), throw)
        case "tiebreak" if fields["throws"]:
            return events.TieBreak(tuple((_seat(seat), die) for seat, die in fields["throws"]))
        case "timeup":
            return events.TimeUp()
        case "fix":
            box, to = _box(fields["box"], card), _box_if_any(fields.get("to"), card)
            owner = _seat(fields["owner"]) if "owner" in fields else None
            seat, called = _seat(fields["seat"]), _switch(fields, "called")
            points, bonus = _points(fields), _switch(fields, "bonus")
            as_written = _is_on(fields, "as_written")
            return events.Fixed(seat, box, throw, to, called, points, owner, bonus, as_written)
        case "fix_bonus" if (points := _points(fields)) is not None:
            return events.FixedBonus(_seat(fields["seat"]), points)
        case "fix_throw" if throw:
            return events.FixedThrow(_seat(fields["seat"]), throw)
        case "fix_call":
            return events.FixedCall(_seat(fields["seat"]), _box_if_any(fields.get("box"), card))
        case "take_back":
            return events.TakenBack(_seat(fields["seat"]))
        case "join":
            return events.Joined(decode_name(fields["name"]), _restarts(fields))
        case "leave":
            return events.Left(_seat(fields["seat"]), _restarts(fields))
        case "rename":
            return events.Renamed(_seat(fields["seat"]), decode_name(fields["name"]))
        case "reseat":
            return events.Reseated(tuple(_seat(seat) for seat in fields["seats"]))
    raise ValueError("unknown entry")


def _switch(fields: Fields, key: str) -> bool | None:
    if key not in fields:
        return None
    value = fields[key]
    if not isinstance(value, bool):
        raise ValueError("neither true nor false")
    return value


def _is_on(fields: Fields, key: str) -> bool:
    return _switch(fields, key) is True


def _restarts(fields: Fields) -> bool:
    return _is_on(fields, "restarts_tie_break")


def _points(fields: Fields) -> int | None:
    if "points" not in fields:
        return None
    points = fields["points"]
    if type(points) is not int or "dice" in fields:
        raise ValueError("not points in place of dice")
    return points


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
