"""One family of errors. Each message is written for the people at the table."""

from collections.abc import Iterable
from typing import Any, Self


class YachtError(Exception):
    """Something was refused or failed, and nothing changed."""

    remedies: tuple[Any, ...] = ()
    """For a refused line: the engine's `Remedy` for each thing that it may have meant."""

    def offering(self, remedies: Iterable[Any]) -> Self:
        self.remedies = tuple(remedies)
        return self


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
