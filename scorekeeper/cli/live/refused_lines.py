"""What a script's refused lines mean for its later ones, which were written to follow them."""

from typing import NamedTuple

from scorekeeper.cli.live.input_lines import Line
from scorekeeper.errors import IllegalError, YachtError
from scorekeeper.notation.arguments import MisuseError
from scorekeeper.notation.lines import names_nobody, read_prompt_line
from scorekeeper.notation.verbs import Topic, Verb
from scorekeeper.notation.words import without_comment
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

    def require_safe(self, line: str, command: Verb | None, saved: Saved) -> None:
        if not _enters(command):
            return
        if self.failed_switch:
            raise IllegalError(
                f"Line {self.failed_switch} was refused, so this would go into the wrong game; "
                "mend that line, and send these again."
            )
        gap = dict(self.gaps).get(saved.number)
        if gap and (command or names_nobody(read_prompt_line(line, saved.game).text, saved.game)):
            raise IllegalError(
                f"Line {gap} was refused, so a line that names nobody could land on the wrong "
                "turn; mend that line and send these again, or name the player."
            )

    def after_refusing(
        self, line: Line, command: Verb | None, game: int, error: Exception
    ) -> "RefusedLines":
        refused = self._replace(total=self.total + 1, in_a_row=self.in_a_row + 1)
        switches = _switches(line, command)
        names_a_game = command is not None and command.word in ("new", "rematch", "resume")
        if switches and names_a_game and not isinstance(error, MisuseError):
            return refused._replace(failed_switch=self.failed_switch or line.number)
        if (
            (switches or _enters(command))
            and not self.failed_switch
            and game not in dict(self.gaps)
        ):
            return refused._replace(gaps=(*self.gaps, (game, line.number)))
        return refused

    def after_accepting(self, line: Line, command: Verb | None) -> "RefusedLines":
        failed_switch = None if _switches(line, command) else self.failed_switch
        return self._replace(in_a_row=0, failed_switch=failed_switch)


def _enters(command: Verb | None) -> bool:
    """The clock does too, when it runs out."""
    return command is None or command.word == "timer"


def _switches(line: Line, command: Verb | None) -> bool:
    if command is None:
        return False
    if command.word == "resume":  # on its own, it restarts the clock
        return not without_comment(line.text).casefold().endswith("resume")
    return command.topic is Topic.START or command.word == "import"
