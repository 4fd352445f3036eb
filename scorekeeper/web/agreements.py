"""Taking the taps that propose, agree and decline, and doing what has been agreed."""

import threading
from contextlib import suppress
from functools import partial

from scorekeeper.engine.clock import Clock
from scorekeeper.engine.game import Game
from scorekeeper.engine.log import Entry, Log
from scorekeeper.engine.order import waiting
from scorekeeper.engine.time_limit import hurried_by
from scorekeeper.errors import StorageError
from scorekeeper.notation.refusals import Refusal
from scorekeeper.records.games import start_rematch
from scorekeeper.table.clock import after_order
from scorekeeper.table.table import Entered, RepeatError, Table
from scorekeeper.web import taps
from scorekeeper.web.plans import needs_agreement
from scorekeeper.web.proposals import Proposal
from scorekeeper.web.room import FOR_THE_TABLE, Room
from scorekeeper.web.words import PhoneError, as_phone_error


class Agreements:
    """Any thread may use it. Each method raises why its tap is refused."""

    def __init__(self, room: Room) -> None:
        self._room, self._proposals = room, room.proposals
        self._one_at_a_time = threading.Lock()

    def propose_if_needed(self, phone: str, tap: taps.Tap) -> bool:
        """Open a proposal if the tap concerns the whole table, and say whether it does."""
        if isinstance(tap, taps.TurnTap):  # most taps, which need not wait for a picture
            return False
        with self._room.lock:
            moment = self._room.picture().moment
            if self._proposals.was_made(tap.receipt(phone)):
                return True
            if not needs_agreement(tap, phone, moment):
                return False
            self._proposals.add(phone, tap, moment)
            return True

    def decline(self, proposal_id: str, phone: str) -> None:
        """Close a proposal, for the phone that made it or for any that is seated."""
        with self._one_at_a_time, self._room.lock:
            moment, proposal = self._room.picture().moment, self._proposals.with_id(proposal_id)
            if proposal is None:
                return
            if phone != proposal.phone and phone not in moment.seated_phones:
                raise PhoneError("not_seated")
            self._proposals.close(proposal)

    def agree(self, proposal_id: str, phone: str | None) -> None:
        """Do what was proposed. Without a phone, it is the laptop that agrees."""
        with self._one_at_a_time:
            with self._room.lock:
                moment, proposal = self._room.picture().moment, self._proposals.with_id(proposal_id)
                if proposal_id in self._proposals.agreed:  # two agreed at once, or one did twice
                    return
                if phone and phone not in moment.seated_phones:
                    raise PhoneError("not_seated")
                if proposal is None:
                    raise PhoneError("lapsed")
                if phone and not proposal.may_be_agreed_by(phone, moment):
                    raise PhoneError("own_proposal")
                self._proposals.being_done, table = proposal_id, self._room.table
            try:
                self._do(proposal, table)
                with self._room.lock:
                    self._proposals.agreed.append(proposal_id)
            finally:
                with self._room.lock:
                    self._proposals.being_done = None
                    self._proposals.close(proposal)

    def _do(self, proposal: Proposal, table: Table) -> None:
        match proposal.tap:
            case taps.Sit(seat=seat):
                self._room.give_seat(seat, proposal.phone)
            case taps.RestartClock():
                table.clock.change(partial(after_order, "resume"))
            case taps.PlayAgain():
                folder = self._room.folder
                rematch = Table(folder, start_rematch(folder, table.load()).number)
                self._room.move_to(rematch)
                rematch.clock.set_up(table.clock.settings)
            case taps.Join():
                self._seat_the_latecomer(proposal, table)
            case _:
                self._enter(proposal, table)

    def _enter(self, proposal: Proposal, table: Table) -> Entered:
        """Make the proposal's entry, if it is still the same one under the game's lock."""
        moment = self._room.picture().moment

        def read(log: Log) -> Entry:
            latest = moment._replace(saved=moment.saved._replace(log=log), clock=table.clock.read())
            plan = proposal.plan_at(latest)
            if plan is None or plan.entry is None or moment.saved.number != table.number:
                raise PhoneError("lapsed")
            return plan.entry

        try:
            result = table.submit_once(proposal.id, read, FOR_THE_TABLE)
        except RepeatError:
            raise PhoneError("lapsed") from None
        if isinstance(result, Refusal):
            raise as_phone_error(result.reason)
        return result

    def _seat_the_latecomer(self, proposal: Proposal, table: Table) -> None:
        """A new player goes to the phone that asked. One who comes back keeps their own."""
        entered = self._enter(proposal, table)
        players, steps = entered.saved.game.players, entered.changes.made
        with suppress(StorageError):  # the player is in the game, and can tap their name
            table.clock.change(_paused_if_anyone_must_wait)
            if steps and len(players) > len(steps[0].before.players):
                self._room.give_seat(players[-1].id, proposal.phone)


def _paused_if_anyone_must_wait(clock: Clock, game: Game, now: float) -> Clock:
    """The clock must not run for players who cannot go on until a latecomer has caught up."""
    period = clock.timed_period(game)
    if period is None or clock.read(game, now).phase != "running":
        return clock
    if set(hurried_by(game, period)) <= set(waiting(game)):
        return clock
    return after_order("pause", clock, game, now)
