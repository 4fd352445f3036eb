"""The open proposals: who may make one, who may agree to it, and when it lapses."""

import time
from collections import deque
from typing import NamedTuple

from scorekeeper.errors import YachtError
from scorekeeper.languages import Language
from scorekeeper.languages.sentences import Writer
from scorekeeper.web import taps
from scorekeeper.web.moments import Moment
from scorekeeper.web.plans import Plan, plan_for
from scorekeeper.web.words import PhoneError

LIFETIME_SECONDS = 60
MOST_FROM_STRANGERS = 8
"""How many phones without a seat may be asking for one at once."""
_MOST_REMEMBERED = 1000
_MOST_AGREED_SHOWN = 8


class Proposal(NamedTuple):
    id: str
    """The receipt of the tap that made it."""
    phone: str
    tap: taps.Tap
    plan: Plan
    made_at: float

    def may_be_agreed_by(self, phone: str, moment: Moment) -> bool:
        """Another seated phone agrees. Where only one is seated, that one confirms."""
        seated = moment.seated_phones
        return phone in seated and (phone != self.phone or len(seated) == 1)

    def plan_at(self, moment: Moment) -> Plan | None:
        """Its plan, if the tap would still do the same."""
        try:
            plan = plan_for(self.tap, self.phone, moment)
        except YachtError:
            return None
        return plan if plan == self.plan else None

    def in_words(self, language: Language) -> list[str]:
        writer = Writer(language)
        return [
            writer.write(language.proposals[key], **values) for key, values in self.plan.sentences
        ]


class Proposals:
    """Each phone has at most one open. They are kept in memory, so a restart ends them all."""

    def __init__(self) -> None:
        self.open: tuple[Proposal, ...] = ()
        """The oldest first."""
        self.agreed: deque[str] = deque(maxlen=_MOST_AGREED_SHOWN)
        self.being_done: str | None = None
        """This one must not lapse, though what it does is changing the game."""
        self._made: deque[str] = deque(maxlen=_MOST_REMEMBERED)

    def was_made(self, receipt: str) -> bool:
        return receipt in self._made

    def add(self, phone: str, tap: taps.Tap, moment: Moment) -> None:
        """Open a proposal in place of the phone's last, unless the same one is open already.

        A rematch gives way to any change to the finished game, which it would put out of reach.
        """
        if tap.waited >= LIFETIME_SECONDS:
            raise PhoneError("lapsed")
        plan, seated = plan_for(tap, phone, moment), moment.seated_phones
        others = [each for each in self.open if each.phone != phone]
        if (
            phone not in seated
            and sum(it.phone not in seated for it in others) >= MOST_FROM_STRANGERS
        ):
            raise PhoneError("too_many_proposals")
        if isinstance(tap, taps.PlayAgain) and any(each.plan.entry for each in self.open):
            raise PhoneError("answer_first")
        if plan.entry:
            others = [each for each in others if not isinstance(each.tap, taps.PlayAgain)]
        proposal = Proposal(tap.receipt(phone), phone, tap, plan, time.time() - tap.waited)
        self._made.append(proposal.id)
        is_for_a_seat = isinstance(tap, taps.SeatTap)  # which two phones would not both get
        rivals = [each for each in self.open if each.phone == phone or not is_for_a_seat]
        if all(each.plan != plan for each in rivals):
            self.open = (*others, proposal)

    def with_id(self, proposal_id: str) -> Proposal | None:
        return next((each for each in self.open if each.id == proposal_id), None)

    def close(self, proposal: Proposal) -> None:
        self.open = tuple(each for each in self.open if each is not proposal)

    def withdraw_request_for_a_seat(self, phone: str) -> None:
        for each in self.open:
            if each.phone == phone and isinstance(each.tap, taps.SeatTap):
                self.close(each)

    def drop_lapsed(self, moment: Moment, has_changed: bool) -> None:
        """Close those that are a minute old, and those that would now do something else."""
        for each in self.open:
            is_old = not abs(time.time() - each.made_at) < LIFETIME_SECONDS
            if each.id != self.being_done and (
                is_old or (has_changed and not each.plan_at(moment))
            ):
                self.close(each)
