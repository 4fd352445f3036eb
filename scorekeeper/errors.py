"""One family of errors. Each message is written for the people at the table."""


class YachtError(Exception):
    """Something was refused or failed, and nothing changed."""


class MalformedError(YachtError):
    """The words, or the file, cannot be read."""


class AmbiguousError(YachtError):
    """The words can be read in more than one way."""


class IllegalError(YachtError):
    """The entry is understood, but the rules do not allow it now."""


class StorageError(YachtError):
    """A file cannot be found, read or written."""
