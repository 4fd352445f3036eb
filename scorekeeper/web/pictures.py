"""The state that the pages are sent, as JSON. Each part is written once, when first asked for."""

import json

from scorekeeper.languages import Language
from scorekeeper.table.clock import now
from scorekeeper.web.moments import Moment
from scorekeeper.web.proposals import Proposals
from scorekeeper.web.views import seat_view, table_view


class Picture:
    def __init__(self, moment: Moment, proposals: Proposals, serial: int) -> None:
        self.moment, self.proposals = moment, proposals.open
        self.serial = serial
        """It rises with each picture, so that a page never goes back to an older one."""
        self.seats: dict[str, list[int]] = {}
        """By phone."""
        for seat, player in enumerate(moment.saved.game.players):
            if phone := moment.access.seats.get(player.id):
                self.seats.setdefault(phone, []).append(seat)
        self._agreed = list(proposals.agreed)
        self._tables: dict[Language, str] = {}
        self._seat_views: dict[tuple[str, Language], str] = {}

    def for_phone(self, phone: str, language: Language) -> str:
        log, clock = self.moment.saved.log, self.moment.clock
        if language not in self._tables:
            table = {**table_view(self.moment, language), "agreed": self._agreed}
            self._tables[language] = _as_json(table)
        if phone in self.seats and (phone, language) not in self._seat_views:
            views = [seat_view(log, seat, clock, now(), language) for seat in self.seats[phone]]
            self._seat_views[phone, language] = _as_json(views)
        proposals = [
            {
                "id": each.id,
                "sentences": each.in_words(language),
                "isMine": each.phone == phone,
                "mayAgree": each.may_be_agreed_by(phone, self.moment),
            }
            for each in self.proposals
        ]
        parts = {
            "serial": self.serial,
            "table": self._tables[language],
            "seats": self._seat_views.get((phone, language), "[]"),
            "proposals": _as_json(proposals),
            "clock": self.clock(),
        }
        return "{" + ",".join(f'"{key}":{text}' for key, text in parts.items()) + "}"

    def clock(self) -> str:
        """The seconds that are left, since a phone's own time of day may be wrong."""
        return _as_json(self.moment.clock.read(self.moment.saved.game, now())._asdict())


def _as_json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))
