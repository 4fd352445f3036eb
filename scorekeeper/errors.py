"""One family of errors. A refused entry holds a `Reason`, and any other error a sentence."""

from collections.abc import Iterable
from typing import Any, NamedTuple, Self

from scorekeeper.reasons import Reason

OFFER_INDENT = "  "
"""An offered line has a row of its own, which starts with this and must not be wrapped."""


class Offer(NamedTuple):
    """A line to type after a refusal."""

    line: str
    condition: Reason
    """When it is the right one."""

    def __str__(self) -> str:
        return f"{OFFER_INDENT}{self.line}   # if {self.condition}"


class YachtError(Exception):
    """Something was refused or failed, and nothing changed."""

    remedies: tuple[Any, ...] = ()
    """For a refused line: the engine's `Remedy` for each thing that it may have meant."""
    offers: tuple[Offer, ...] = ()
    """The remedies that work, once they have been tried and written as lines."""

    def offering(self, remedies: Iterable[Any]) -> Self:
        self.remedies = tuple(remedies)
        return self

    @property
    def reason(self) -> Reason:
        """The cause as data. An error that was raised with a sentence has the code "other"."""
        if self.args and isinstance(self.args[0], Reason):
            return self.args[0]
        return Reason("other", sentence=super().__str__())

    def __str__(self) -> str:
        if not self.offers:
            return super().__str__()
        lead = "Type:" if len(self.offers) == 1 else "Type one of these:"
        return "\n".join([f"{super().__str__()} {lead}", *map(str, self.offers)])


class MalformedError(YachtError):
    """The words, or the file, cannot be read."""


class MisuseError(MalformedError):
    """A command was not given the kind of words that it takes."""


class AmbiguousError(YachtError):
    """The words can be read in more than one way."""


class IllegalError(YachtError):
    """The entry is understood, but the rules do not allow it now."""


class StorageError(YachtError):
    """A file cannot be found, read or written."""


def malformed(code: str, /, **values: Any) -> MalformedError:
    return MalformedError(Reason(code, **values))


def ambiguous(code: str, /, **values: Any) -> AmbiguousError:
    return AmbiguousError(Reason(code, **values))


def illegal(code: str, /, **values: Any) -> IllegalError:
    return IllegalError(Reason(code, **values))
