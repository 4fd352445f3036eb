"""`review on`: adding the coach's lesson to the confirmation of each entry."""

from typing import TYPE_CHECKING

from rich.text import Text

from scorekeeper.cli.replies import TextReply
from scorekeeper.engine.log import Step
from scorekeeper.engine.rules import Rules
from scorekeeper.phrases import visible
from scorekeeper.session import Session
from scorekeeper.terminal.reports.lessons import lesson_lines
from scorekeeper.terminal.widgets.palette import BAD
from scorekeeper.terminal.widgets.text import Lines

if TYPE_CHECKING:  # NumPy is imported only once the teacher is asked for
    from scorekeeper.coach.solver.moves import Coach


class Teacher:
    def __init__(self, session: Session, rules: Rules) -> None:
        """Solve the rules now, so that no entry waits for that until they change."""
        self._session = session
        self._coach = self._coach_for(rules)

    def _coach_for(self, rules: Rules) -> "Coach":
        from scorekeeper.coach.cache import coach_for

        return coach_for(rules, self._session.folder.cache, self._session.listener)

    def with_lessons(self, reply: TextReply) -> TextReply:
        steps = reply.changes.made if reply.changes else []
        lessons = [line for step in steps for line in self._lines_on(step)]
        brief = reply.under_card or reply.view
        return reply._replace(
            view=lambda width: [*reply.view(width), *lessons],
            under_card=lambda width: [*brief(width), *lessons],
        )

    def _lines_on(self, step: Step) -> Lines:
        from scorekeeper.coach.lessons import lesson_in

        try:
            if step.after.rules != self._coach.rules:
                self._coach = self._coach_for(step.after.rules)
            lesson = lesson_in(self._coach, step)
        except Exception as error:  # the entry is saved, and must be confirmed
            return [Text(visible(f"The coach stopped: {error!r}"), BAD)]
        return lesson_lines(lesson) if lesson else []
