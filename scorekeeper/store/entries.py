"""Entries as they stand in a saved game. Released shapes never change."""

from typing import Any

from scorekeeper.engine import events
from scorekeeper.engine.categories import Category
from scorekeeper.engine.dice import Throw, make_throw, some_dice
from scorekeeper.notation.names import read_name

Record = dict[str, Any]


def encode_event(event: events.Event) -> Record:
    match event:
        case events.Called(seat, category):
            return _record("call", seat=seat, box=category)
        case events.Threw(seat, throw):
            return _record("throw", throw, seat=seat)
        case events.Scored(seat, final, box):
            return _record("score", final, seat=seat, box=box)
        case events.TieBreak(dice):
            return _record("tiebreak", throws=[list(pair) for pair in dice])
        case events.TimeUp():
            return _record("timeup")
        case events.Fixed(seat, category, final, to, called):
            return _record("fix", final, seat=seat, box=category, to=to, called=called)
        case events.Joined(name):
            return _record("join", name=name)
        case events.Left(seat):
            return _record("leave", seat=seat)
        case events.Renamed(seat, name):
            return _record("rename", seat=seat, name=name)


def _record(kind: str, throw: Throw | None = None, **fields: object) -> Record:
    if throw:
        fields["dice"] = list(throw.dice)
        fields["kept"] = None if throw.kept is None else list(throw.kept)
    return {"do": kind, **{key: value for key, value in fields.items() if value is not None}}


def decode_event(record: Record) -> events.Event:
    """Raises one of the errors that `documents` takes for damage."""
    throw = make_throw(record["dice"], record.get("kept")) if "dice" in record else None
    match record["do"]:
        case "throw" if throw:
            return events.Threw(_seat(record["seat"]), throw)
        case "score":
            return events.Scored(_seat(record["seat"]), throw, _box(record.get("box")))
        case "call":
            return events.Called(_seat(record["seat"]), Category(record["box"]))
        case "tiebreak" if record["throws"]:
            pairs = ((_seat(seat), some_dice([die])[0]) for seat, die in record["throws"])
            return events.TieBreak(tuple(pairs))
        case "timeup":
            return events.TimeUp()
        case "fix" if isinstance(record.get("called", False), bool):
            box, to = Category(record["box"]), _box(record.get("to"))
            return events.Fixed(_seat(record["seat"]), box, throw, to, record.get("called"))
        case "join":
            return events.Joined(read_name(record["name"]))
        case "leave":
            return events.Left(_seat(record["seat"]))
        case "rename":
            return events.Renamed(_seat(record["seat"]), read_name(record["name"]))
    raise ValueError("unknown entry")


def _seat(value: object) -> int:
    if type(value) is not int or value < 0:
        raise ValueError("not a seat")
    return value


def _box(value: str | None) -> Category | None:
    return None if value is None else Category(value)
