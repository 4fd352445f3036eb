"""A refused line that is open: why, its offers, what waits, and what dropping it would do."""

from collections.abc import Sequence
from string import ascii_lowercase
from typing import NamedTuple

from rich.cells import cell_len
from rich.text import Text

from scorekeeper.engine import events
from scorekeeper.engine.log import Step
from scorekeeper.errors import OFFER_INDENT, Offer
from scorekeeper.notation.refusals import Refusal
from scorekeeper.phrases import counted, visible
from scorekeeper.terminal.entries import describe, placed_briefly
from scorekeeper.terminal.widgets.names import clipped, sure_width
from scorekeeper.terminal.widgets.palette import ACTIVE, BAD, GOLD, QUIET, bold
from scorekeeper.terminal.widgets.text import Lines

_LONGEST_ECHO = 24
_MOST_OFFERS_SHOWN = 3
_MOST_NAMED = 20


class Forecast(NamedTuple):
    """What the waiting lines would do."""

    steps: list[Step]
    refused: str = ""
    """The line that would then be open."""


class OpenView(NamedTuple):
    text: str
    refusal: Refusal
    waiting: Sequence[str]
    if_dropped: Forecast


def open_rows(view: OpenView, width: int) -> Lines:
    """Draw it under the card. Only the reason may take more than a row."""
    width = sure_width(_rows(view, width), width)
    return _rows(view, width)


def open_keys(view: OpenView, width: int) -> Text:
    count = len(view.refusal.advice)
    tab = "" if not count else "Tab takes the offer. " if count == 1 else "Tab takes each offer. "
    return Text(clipped(f"{tab}End edits the line, and Delete drops it.", width), QUIET)


def open_in_words(view: OpenView, width: int, is_asking: bool) -> str:
    """The same for a terminal that has no keys but Enter. A question says itself what to type."""
    offers = [
        str(Offer(f"offer {letter}: {offer.line}", offer.condition))
        for letter, offer in zip(ascii_lowercase, view.refusal.advice, strict=False)
    ]
    choice = "offer and its letter, " if offers else ""
    words = [] if is_asking else [f"Type {choice}mend and the right line, or drop."]
    return "\n".join([_reason(view), *offers, *_behind(view, width), *words])


def never_entered_row(lines: Sequence[str], width: int) -> Text:
    return Text(clipped(f"{_never_entered(lines)} {_in_a_row(lines)}", width), bold(BAD))


def never_entered_in_full(lines: Sequence[str]) -> str:
    return "\n".join([_never_entered(lines), *(OFFER_INDENT + line for line in lines)])


def _never_entered(lines: Sequence[str]) -> str:
    return f"{counted(len(lines), 'line')} never entered:"


def _rows(view: OpenView, width: int) -> Lines:
    offers = [Offer(it.line, it.condition) for it in view.refusal.advice[:_MOST_OFFERS_SHOWN]]
    return [
        Text(_reason(view), bold(BAD)),
        *(Text(_offer_row(offer, width), ACTIVE) for offer in offers),
        *(Text(row, GOLD) for row in _behind(view, width)),
    ]


def _reason(view: OpenView) -> str:
    reason = " ".join(str(view.refusal.reason).splitlines())
    return f"Refused: {clipped(visible(view.text), _LONGEST_ECHO)} · {visible(reason)}"


def _offer_row(offer: Offer, width: int) -> str:
    """One row, in which only the condition is ever cut."""
    bare = OFFER_INDENT + visible(offer.line)
    if cell_len(bare) > width:
        return clipped(f"{OFFER_INDENT}(Tab shows a long line)", width)
    return clipped(visible(str(offer)), width) if cell_len(bare) + 12 <= width else bare


def _behind(view: OpenView, width: int) -> list[str]:
    if not view.waiting:
        return []
    waiting = f"Waiting, unsaved ({len(view.waiting)}): {_in_a_row(view.waiting)}"
    return [clipped(waiting, width), clipped(f"If dropped: {_results(view.if_dropped)}", width)]


def _in_a_row(lines: Sequence[str]) -> str:
    return visible("; ".join(lines[:_MOST_NAMED]))


def _results(forecast: Forecast) -> str:
    """Who would get what. A throw or a keep is told only if nothing follows it."""
    results = [
        placed_briefly(step) or describe(step, is_undone=True)[0].rstrip(".!")
        for step in forecast.steps
        if step is forecast.steps[-1]
        or step.scorers
        or not isinstance(step.event, events.Threw | events.Kept)
    ]
    if forecast.refused:
        results.append(f"{visible(forecast.refused)} is refused")
    return "; ".join(results) or "nothing is entered"
