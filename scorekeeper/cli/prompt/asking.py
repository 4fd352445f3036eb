"""Questions at the live prompt, for the few lines that are easily typed by mistake."""

from collections.abc import Callable
from typing import NamedTuple

from scorekeeper.actions import entering
from scorekeeper.actions.replies import Notice, Reply
from scorekeeper.actions.session import Session
from scorekeeper.phrases import quoted
from scorekeeper.store.documents import Saved

Answer = Callable[[], "Reply | Question | None"]


class Question(NamedTuple):
    text: str
    on_yes: Answer
    on_no: Answer

    @property
    def in_full(self) -> str:
        return f"{self.text} Type y or n."

    def answered_by(self, line: str) -> Answer | None:
        word = line.strip().casefold()
        if word in ("y", "yes"):
            return self.on_yes
        return self.on_no if word in ("n", "no") else None


def who_is_joining(session: Session, typed: str, leavers: list[str]) -> Question:
    """Each leaver that may be meant is asked about in turn."""
    first, *others = leavers
    if_not = "" if others else f" If not, {quoted(typed)} joins as a new player."

    def on_no() -> Reply | Question:
        return who_is_joining(session, typed, others) if others else entering.join(session, typed)

    return Question(
        f"Is {first} coming back?{if_not}", lambda: entering.join(session, first), on_no
    )


def whether_to_rematch(saved: Saved, rematch: Answer) -> Question:
    return Question(
        f"Game {saved.number} is not finished, and stays saved. Start a rematch now?",
        on_yes=rematch,
        on_no=lambda: Notice(f"No rematch; game {saved.number} goes on."),
    )
