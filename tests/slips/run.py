"""Typing slipped games at a sitting, and watching what it saves."""

import re
from collections import Counter
from contextlib import closing
from itertools import count
from random import Random
from typing import NamedTuple

from scorekeeper.cli.prompt.bare_sitting import Setup
from scorekeeper.cli.prompt.sitting import Sitting
from scorekeeper.engine.events import Fixed
from tests.slips.oracle import meanings
from tests.slips.saves import cards_of, new_game, wrong_scores
from tests.slips.slips import with_slips
from tests.slips.styles import true_lines
from tests.slips.table import Seat, true_table

MENDS = ("edited", "typed over", "offer taken")
_QUERIES = (
    *("prompt_late_mend", "prompt_left_behind", "prompt_against_the_keep", "prompt_late_box"),
    *("prompt_retyped", "prompt_may_correct", "prompt_two_turns", "prompt_same_turn"),
)
_LONGEST_WAIT = 30


class Fault(NamedTuple):
    kind: str
    game: str
    lines: list[str]
    """The latest, with the true line after each slip."""
    wrong_scores: int


class Results(NamedTuple):
    slips: Counter
    """By what became of them, and their kind."""
    seen: Counter
    faults: list[Fault]


def games(seed, counts):
    """Endless games, each with its name, its true table, its lines as typed and its generator."""
    for number in count():
        rng = Random(name := f"{seed}/{number}")
        table = true_table(rng)
        yield name, table, with_slips(rng, true_lines(rng, table), counts), rng


def simulate(rounds, seed):
    """Play whole games until that many rounds are typed. One that goes astray stops early."""
    results = Results(Counter(), Counter(), [])
    for name, table, lines, rng in games(seed, results.slips):
        with (
            new_game(table.rule_set, table.names) as session,
            closing(Sitting(session, Setup(), is_live=True)) as sitting,
        ):
            _Typist(sitting, name, table, rng, results).play(lines)
        results.seen.update([f"rules {table.rule_set}", f"table of {len(table.names)}"])
        if results.seen["rounds"] >= rounds:
            break
    return results


class _Typist:
    """Types one game without watching the screen, and looks up some time after each slip."""

    def __init__(self, sitting, name, table, rng, results):
        self.sitting, self.true_cards, self.rng = sitting, table.cards(), rng
        self.slips, self.seen, self.faults = results
        self.title = f"{name}, {table.rule_set}, {' '.join(table.names)}"
        self.unsaved, self.shown, self.wrong = [], [], set()
        self.fault, self.seats = None, [Seat({}) for _ in table.names]

    def play(self, lines):
        rng, look_at, round_now = self.rng, None, None
        stops_looking = rng.randrange(len(lines)) if rng.random() < 0.15 else len(lines) + 1
        for at, line in enumerate(lines):
            if line.true and line.true.round != round_now:
                if self.fault:
                    break
                round_now = line.true.round
                self.seen["rounds"] += 1
                if self.unsaved and at >= stops_looking:
                    self.seen["rounds behind a slip that was never mended"] += 1
            self.type(line)
            if line.slip and look_at is None:
                look_at = at + (0 if rng.random() < 0.25 else rng.randint(1, _LONGEST_WAIT))
            if at == look_at and at < stops_looking:
                self.look_up(may_type_over=self.unsaved == [line])
                look_at = None
        if stops_looking > len(lines):
            self.look_up(may_type_over=False)
        if not self.fault:
            self.leave()
        if self.fault:
            self.mend_what_is_left(lines)
            self.report(self.fault)

    def type(self, line):
        self.seen["lines"] += 1
        self.seen.update(line.true.styles if line.true else ["chatter"])
        if line.slip:
            self.slips["made", line.slip] += 1
        before = self.held()
        outcome = self.submit(line.text, f"  [{line.true.text}]" if line.slip else "")
        if line.true is None:
            self.demand(self.held() == before, "chatter changed what is held")
        else:
            self.demand(not outcome.refusal, "a line was refused and not held")
            self.unsaved.append(line)
            self.seats = line.true.after
            self.seen["lines that waited"] += len(self.held()) > max(len(before), 1)
            self.demand(self.held()[: len(before)] == before, "a line overtook the open one")
        self.follow()

    def look_up(self, may_type_over):
        while self.unsaved and not self.fault:
            line, view = self.unsaved[0], self.sitting.open_view()
            text, moment = line.true.text, line.true.before
            true = meanings(text, moment)
            offers = [it.line for it in view.refusal.advice if meanings(it.line, moment) == true]
            how = "typed over" if may_type_over and self.rng.random() < 0.7 else "edited"
            if offers and self.rng.random() < 0.6:
                how, text = "offer taken", offers[0]
            self.seen[how] += 1
            self.slips["refused", line.slip] += 1
            self.unsaved[0] = line._replace(text=text, slip=None)
            self.submit(text, f"  ({how})", is_edit=how != "typed over")
            if how == "typed over" and self.held() == [line.text, text]:
                # "o ones" after "m ones", or "4s" after "4", may be the next line, and has to wait.
                is_a_name = line.slip == "mangled name" and line.true.seat != moment.waiting[0]
                may_be_another = is_a_name or re.match(r"[a-z][ \d]", line.text)
                if not (may_be_another or line.text.split()[-1].isdecimal() or len(line.text) == 1):
                    self.report("a line typed over was not taken as the mend")
                self.submit("oops", "")
                self.submit(text, "  (edited)", is_edit=True)
            self.answer_queries()
            self.demand(len(self.held()) < len(self.unsaved), "a mend was refused")
            self.follow()
            may_type_over = False

    def mend_what_is_left(self, lines):
        """After a fault, let the waiting lines in, to see whether it ends in a wrong score."""
        for line in lines:
            if line.slip and self.held()[:1] == [line.text]:
                self.submit(line.true.text, "", is_edit=True)

    def leave(self):
        self.sitting.close()
        named = self.sitting.held.never_entered
        self.demand(named == [line.text for line in self.unsaved], "unsaved lines were not named")
        if self.unsaved:
            self.seen["never looked up"] += 1
            self.slips.update(("never mended", line.slip) for line in self.unsaved if line.slip)
            self.demand(self.is_saved(self.unsaved[0].true.before.seats), "a line was misread")
        else:
            self.seen["true cards"] += cards_of(self.game) == self.true_cards
            self.demand(cards_of(self.game) == self.true_cards, "the card is not the true one")

    def submit(self, text, note, is_edit=False):
        outcome = self.sitting.submit(text, is_edit=is_edit)
        self.game = self.sitting.table.load().game
        self.wrong |= wrong_scores(cards_of(self.game), self.true_cards)
        if not self.fault:
            self.shown = [*self.shown[-39:], text + note]
        return outcome

    def follow(self):
        """Note which lines went in, and check that they did what the true ones would."""
        if self.fault:
            return
        self.answer_queries()
        held = self.held()
        while len(self.unsaved) > len(held):
            if (line := self.unsaved.pop(0)).slip:
                self.slips["understood", line.slip] += 1
        seats = self.unsaved[0].true.before.seats if held else self.seats
        self.demand(not self.wrong and self.is_saved(seats), "a line was misread")
        self.demand(held == [line.text for line in self.unsaved], "a waiting line was lost")
        self.demand(not held or self.unsaved[0].slip, "a true line was refused")

    def answer_queries(self):
        """Confirm a true line that by chance looks like a slip, and count it."""
        while (opened := self.sitting.held.open) and opened.refusal.reason.code in _QUERIES:
            if len(self.held()) > len(self.unsaved) or self.unsaved[-len(self.held())].slip:
                return
            self.seen["true lines that were queried"] += 1
            offers = [it for it in opened.refusal.advice if it.is_instead]
            offer = [it.line for it in offers if not isinstance(it.entry, Fixed)][-1]
            self.submit(offer, "  (confirmed)", is_edit=True)

    def is_saved(self, seats):
        def digits(dice):
            return None if dice is None else sorted(map(int, dice))

        return [
            (
                len(it.turns),
                it.call and it.call.key,
                [digits(t.dice) for t in it.throws],
                digits(it.kept),
            )
            for it in self.game.players
        ] == [(len(it.filled), it.call, [*map(digits, it.throws)], digits(it.kept)) for it in seats]

    def held(self):
        held = self.sitting.held
        return [line.text for line in (held.open, *held.waiting) if line]

    def report(self, kind):
        self.faults.append(Fault(kind, self.title, self.shown, len(self.wrong)))

    def demand(self, holds, fault):
        if not holds and not self.fault:
            self.fault = fault
