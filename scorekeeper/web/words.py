"""The words of the page and of its refusals, which stand in `page/words.toml`."""

import tomllib
from importlib.resources import files

from scorekeeper.errors import IllegalError

PAGE_FILES = files("scorekeeper.web") / "page"
WORDS: dict[str, dict[str, str]] = tomllib.loads((PAGE_FILES / "words.toml").read_text("utf-8"))


def refusal(key: str, **values: object) -> str:
    return WORDS["refusals"][key].format(**values)


class NotYoursError(IllegalError):
    """The phone does not have that seat."""
