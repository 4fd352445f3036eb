"""What a script's refused lines mean for its later ones, which were written to follow them."""

from typing import NamedTuple

from scorekeeper.errors import IllegalError, YachtError
from scorekeeper.notation.arguments import MisuseError
from scorekeeper.notation.lines import PromptLine, names_nobody
from scorekeeper.store.documents import Saved

MOST_IN_A_ROW = 1000


class RefusedLines(NamedTuple):
    total: int = 0
    in_a_row: int = 0
    gaps: tuple[tuple[int, int], ...] = ()
    """Each game that lacks an entry, with the number of the first such line."""
    failed_switch: int | None = None
    """The line that should have gone to another game, until one does."""

    @property
    def are_too_many(self) -> bool:
        return self.in_a_row >= MOST_IN_A_ROW

    def require_few(self) -> None:
        if self.are_too_many:
            raise YachtError(
                f"{MOST_IN_A_ROW:,} lines in a row were refused, which is the limit, so reading "
                "stopped there. Every confirmed line is saved."
            )

    def require_safe(self, typed: PromptLine, saved: Saved) -> None:
        if not _enters(typed):
            return
        if self.failed_switch:
            raise IllegalError(
                f"Line {self.failed_switch} was refused, so this would go into the wrong game; "
                "mend that line, and send these again."
            )
        gap = dict(self.gaps).get(saved.number)
        if gap and names_nobody(typed.text, saved.game):
            raise IllegalError(
                f"Line {gap} was refused, so a line that names nobody could land on the wrong "
                "turn; mend that line and send these again, or name the player."
            )

    def after_refusing(
        self, number: int, typed: PromptLine, game: int, error: Exception
    ) -> "RefusedLines":
        refused = self._replace(total=self.total + 1, in_a_row=self.in_a_row + 1)
        if self.failed_switch:
            return refused
        if _names_a_game(typed) and not isinstance(error, MisuseError):
            return refused._replace(failed_switch=number)
        if (_switches(typed) or _enters(typed)) and game not in dict(self.gaps):
            return refused._replace(gaps=(*self.gaps, (game, number)))
        return refused

    def after_accepting(self, typed: PromptLine) -> "RefusedLines":
        failed_switch = None if _switches(typed) else self.failed_switch
        return self._replace(in_a_row=0, failed_switch=failed_switch)


def _word(typed: PromptLine) -> str | None:
    return typed.command.word if typed.command else None


def _enters(typed: PromptLine) -> bool:
    return typed.command is None


def _names_a_game(typed: PromptLine) -> bool:
    if _word(typed) == "resume":
        return bool(typed.text)  # on its own, it restarts the clock
    return _word(typed) in ("new", "rematch")


def _switches(typed: PromptLine) -> bool:
    return _names_a_game(typed) or _word(typed) in ("play", "import")
