"""Checking why something is refused, by its code and values."""

from contextlib import contextmanager

import pytest

from scorekeeper.errors import IllegalError


@contextmanager
def refused(code, kind=IllegalError, /, **values):
    """Demand a refusal with that code, at least those values, and a sentence that can be shown."""
    with pytest.raises(kind) as raised:
        yield raised
    reason = raised.value.reason
    assert (reason.code, {key: reason.values.get(key) for key in values}) == (code, values)
    assert str(reason).endswith(".")
