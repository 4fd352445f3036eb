"""Which of the saved games a list, a tally or an export covers."""

from datetime import date
from typing import NamedTuple

from scorekeeper.engine.seats import name_key
from scorekeeper.store.documents import Filing


class Selection(NamedTuple):
    """A game must meet every part that is given. With none, it is all of them."""

    since: date | None = None
    until: date | None = None
    occasion: str | None = None
    numbers: tuple[range, ...] = ()

    def has_number(self, number: int) -> bool:
        return not self.numbers or any(number in run for run in self.numbers)

    def has_filing(self, filing: Filing) -> bool:
        if not (self.since or date.min) <= filing.date <= (self.until or date.max):
            return False
        return self.occasion is None or name_key(self.occasion) == name_key(filing.occasion or "")

    @property
    def in_words(self) -> str:
        """As a heading."""
        parts = [self.occasion] if self.occasion else []
        if self.numbers:
            runs = (f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in self.numbers)
            parts.append(f"Games {', '.join(runs)}")
        if self.since and self.since == self.until:
            parts.append(str(self.since))
        elif self.since and self.until:
            parts.append(f"{self.since} to {self.until}")
        elif self.since:
            parts.append(f"Since {self.since}")
        elif self.until:
            parts.append(f"Until {self.until}")
        return " · ".join(parts) or "All games"


EVERY_GAME = Selection()
