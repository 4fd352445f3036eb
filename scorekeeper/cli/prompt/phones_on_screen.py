"""What a full screen shows of the phones, beside their entries: the code, and passing notices."""

import time

from scorekeeper.cli import output
from scorekeeper.cli.prompt.invitation import invitation
from scorekeeper.cli.prompt.sitting import Sitting
from scorekeeper.cli.replies import notice
from scorekeeper.table.feed import Notice
from scorekeeper.terminal.widgets.text import Lines, Room

_ALARM_SECONDS, _NOTICE_SECONDS = 20, 6
_ROWS_UNDER_THE_CODE = 3  # a note, a message and the status


class PhonesOnScreen:
    def __init__(self, sitting: Sitting) -> None:
        self._sitting = sitting
        self.shows_code = sitting.phones.on is not None
        """The code takes the card's place, until the first entry or key."""
        self._notice: Notice | None = None
        self._notice_ends = 0.0
        self._shown: object = []

    def clear(self) -> None:
        self.shows_code, self._notice = False, None

    def keep_up(self) -> bool:
        """Hear the phones' notices, and say whether the screen must be drawn again."""
        if time.monotonic() > self._notice_ends:
            self._notice = None
        while told := self._sitting.phones.next_notice(self._sitting.game):
            is_alarm_shown = self._notice is not None and self._notice.is_alarm
            # The code's page already says who has come, or why nobody has.
            if told.is_alarm or not (self.shows_code or is_alarm_shown):
                seconds = _ALARM_SECONDS if told.is_alarm else _NOTICE_SECONDS
                self._notice, self._notice_ends = told, time.monotonic() + seconds
        self._sitting.phones.look_for_a_proposal()
        was_shown, self._shown = self._shown, self._all_that_is_shown()
        return self._shown != was_shown

    def notice_lines(self) -> Lines:
        """They stand under the message, so that neither pushes the other out."""
        return [line for told in self._told() for line in notice(*told).view(output.width())]

    def _told(self) -> list[Notice]:
        """Any passing notice, and a proposal for as long as it is open."""
        return [it for it in (self._notice, self._sitting.phones.proposal_notice()) if it]

    def code_page(self, room: Room) -> Lines | None:
        phones = self._sitting.phones.on
        if phones is None or not self.shows_code:
            return None
        return invitation(phones, self._sitting.game, room.less(height=_ROWS_UNDER_THE_CODE))

    def _all_that_is_shown(self) -> object:
        phones = self._sitting.phones.on
        if phones is None or not self.shows_code:
            return self._told()
        return self._told(), phones.address, phones.company(self._sitting.game)
