"""Rich text in prompt_toolkit's terms, so that a view looks the same at the prompt."""

from functools import lru_cache

from prompt_toolkit.formatted_text import StyleAndTextTuples
from rich.style import Style
from rich.text import Text

from scorekeeper.cli import output
from scorekeeper.views.widths import pinned_parts


def fragments(line: Text, can_pin: bool) -> StyleAndTextTuples:
    """Where it can, it pins each cell after a name to its column, or headings would drift."""
    pinned: StyleAndTextTuples = []
    for column, part, style in pinned_parts(line, can_pin):
        if column is not None:
            pinned.append(("[ZeroWidthEscape]", f"\x1b[{column + 1}G\x1b[K"))  # go there, and clear
        pinned.append((_translated(style), output.encodable(part)))
    return pinned


@lru_cache(maxsize=64)
def _translated(style: Style) -> str:
    """The views use only the eight basic colours, which follow the terminal's own theme."""
    words = []
    if style.bold:
        words.append("bold")
    if style.reverse:
        words.append("reverse")
    if style.dim:
        words.append("ansibrightblack")
    if style.color:
        words.append(f"ansi{style.color.name}")
    return " ".join(words)
