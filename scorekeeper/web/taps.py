"""The shapes of all that a phone can send."""

from typing import Annotated

import msgspec

from scorekeeper.notation.names import read_typed_name
from scorekeeper.table.stale_input import digest
from scorekeeper.web.words import PhoneError

Face = Annotated[int, msgspec.Meta(ge=1, le=6)]
FiveDice = tuple[Face, Face, Face, Face, Face]


class _Tap(
    msgspec.Struct,
    kw_only=True,
    forbid_unknown_fields=True,
    tag_field="do",
    tag=str.lower,
):
    id: Annotated[str, msgspec.Meta(min_length=1)]
    """A random token. A tap that is sent again has the same one."""
    waited: Annotated[float, msgspec.Meta(ge=0)] = 0
    """The seconds since the player made the tap. A phone's time of day may be wrong."""

    def receipt(self, phone: str) -> str:
        """A token that is the same only for this tap of this phone."""
        return digest(phone, msgspec.structs.replace(self, waited=0))


class Sit(_Tap):
    seat: str
    """The player's id, as in every tap."""


class Stand(_Tap):
    seat: str


class Join(_Tap):
    name: str

    def read_name(self) -> str:
        """The name as it would be saved. Raises if no player may have it."""
        return read_typed_name(self.name.strip())


class PlayAgain(_Tap):
    game: int


class CallTime(_Tap):
    game: int


class RestartClock(_Tap):
    game: int


class EndGame(_Tap):
    game: int


class PlayOn(_Tap):
    game: int


class Leave(_Tap):
    game: int
    seat: str


class Agree(_Tap):
    proposal: str


class Decline(_Tap):
    proposal: str


class _ForAGame(_Tap):
    game: int
    seat: str
    revision: str
    """That of the turn or the card which the page showed; see `table/stale_input.py`."""


class Call(_ForAGame):
    box: str


class Throw(_ForAGame):
    dice: FiveDice
    kept: tuple[Face, ...]


class Place(_ForAGame):
    """The dice as they lie after the bell."""

    dice: FiveDice
    kept: tuple[Face, ...]


class Score(_ForAGame):
    box: str


class Points(_ForAGame):
    box: str
    points: int
    five_alike: bool = False


class TieBreak(_ForAGame):
    die: Face


class Undo(_ForAGame):
    pass


class MendThrow(_ForAGame):
    dice: FiveDice


class Move(_ForAGame):
    box: str
    to: str


class MendDice(_ForAGame):
    box: str
    dice: FiveDice


class MendPoints(_ForAGame):
    box: str
    points: int
    to: str | None = None
    five_alike: bool | None = None
    """None if the page did not have to ask."""


class MendCall(_ForAGame):
    box: str
    called: bool


SeatTap = Sit | Stand | Join
TurnTap = Call | Throw | Place | Score | Points | TieBreak | MendThrow
MendTap = Move | MendDice | MendPoints | MendCall
EntryTap = TurnTap | MendTap | Undo
TableTap = PlayAgain | CallTime | RestartClock | EndGame | PlayOn | Leave
Tap = SeatTap | EntryTap | TableTap | Agree | Decline

_DECODER: msgspec.json.Decoder[Tap] = msgspec.json.Decoder(Tap)


def read_tap(body: bytes) -> Tap:
    try:
        return _DECODER.decode(body)
    except (ValueError, RecursionError):
        raise PhoneError("malformed") from None
