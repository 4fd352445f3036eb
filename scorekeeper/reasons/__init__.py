"""Why something is refused or offered, as a code and its values, and the English for each code.

The sentences are in the TOML files beside this one, which are read when one is first shown.
"""

from functools import cache
from string import Formatter
from typing import Any

from scorekeeper.phrases import counted, listed, one_of, quoted


class Reason:
    """A code and its values, such as Reason("box_filled", player="Ann", box=FOURS)."""

    def __init__(self, code: str, /, **values: Any) -> None:
        self.code, self.values = code, values

    def __str__(self) -> str:
        return _English().vformat(sentences()[self.code], (), self.values)

    def __repr__(self) -> str:
        return f"Reason({self.code!r}, **{self.values!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Reason) and (self.code, self.values) == (other.code, other.values)

    def __hash__(self) -> int:
        return hash(self.code)


@cache
def sentences() -> dict[str, str]:
    """The English for every code."""
    import tomllib  # an accepted entry needs neither of these
    from importlib import resources

    files = [file for file in resources.files(__name__).iterdir() if file.name.endswith(".toml")]
    return {
        code: sentence
        for file in files
        for code, sentence in tomllib.loads(file.read_text("utf-8")).items()
    }


class _English(Formatter):
    """Fills in a sentence. The word after a colon says how to write a value, as in {boxes:or}."""

    def format_field(self, value: Any, format_spec: str) -> str:
        match format_spec:
            case "and" | "or":
                return listed(map(_name_of, value), format_spec)
            case "dice":
                return " ".join(map(str, value))
            case "amounts":
                return one_of(value)
            case "quoted":
                return quoted(value)
            case "point" | "step" | "undone step":
                return counted(value, format_spec)
        return format(_name_of(value), format_spec)


def _name_of(value: Any) -> Any:
    """A box's name in the chosen language. Any other value is written as it is."""
    return getattr(value, "name", value)
