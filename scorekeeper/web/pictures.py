"""A moment as JSON, of which all but the proposals is written once for all the phones."""

import json
from typing import NamedTuple

from scorekeeper.languages import Language
from scorekeeper.table.clock import now
from scorekeeper.web.moments import Moment
from scorekeeper.web.proposals import Proposal
from scorekeeper.web.views import seat_view, table_view


class Picture(NamedTuple):
    moment: Moment
    proposals: tuple[Proposal, ...]
    serial: int
    """It rises with each picture, so that a page never goes back to an older one."""
    table: str
    seats: dict[str, list[str]]
    """By phone."""

    def for_phone(self, phone: str, language: Language) -> str:
        seats = ",".join(self.seats.get(phone, []))
        proposals = [
            {
                "id": each.id,
                "sentences": each.in_words(language),
                "isMine": each.phone == phone,
                "mayAgree": each.may_be_agreed_by(phone, self.moment),
            }
            for each in self.proposals
        ]
        own = f'"seats":[{seats}],"proposals":{_as_json(proposals)},"clock":{self.clock()}'
        return f'{{"serial":{self.serial},"table":{self.table},{own}}}'

    def clock(self) -> str:
        """The seconds that are left, since a phone's own time of day may be wrong."""
        return _as_json(self.moment.clock.read(self.moment.saved.game, now())._asdict())


def picture_of(
    moment: Moment, proposals: tuple[Proposal, ...], agreed: list[str], serial: int
) -> Picture:
    saved, access, clock, _ = moment
    seats: dict[str, list[str]] = {}
    for seat, player in enumerate(saved.game.players):
        if phone := access.seats.get(player.id):
            seats.setdefault(phone, []).append(_as_json(seat_view(saved.log, seat, clock, now())))
    table = _as_json({**table_view(moment), "agreed": agreed})
    return Picture(moment, proposals, serial, table, seats)


def _as_json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))
