"""Lines of text, fitted to a window."""

from collections.abc import Sequence

from rich.cells import cell_len, chop_cells
from rich.style import Style, StyleType
from rich.text import Text

Lines = list[Text]


class Ornament(Text):
    """A line of a picture. Pipes and plain terminals leave it out, so words must say it too."""


class Unbroken(Text):
    """A line to be copied, such as a path. A command leaves its wrapping to the terminal."""


def without_ornaments(lines: Lines) -> Lines:
    return [line for line in lines if not isinstance(line, Ornament)]


def wrapped(text: str, width: int) -> list[str]:
    """Lines no wider than the width, broken between words where that is possible."""
    if cell_len(text) <= width:
        return [text]
    return flowed(text.split(), width)


def flowed(words: Sequence[str], width: int) -> list[str]:
    """As many words on each line as fit. Only a word wider than a line is broken."""
    lines = [""]
    for word in words:
        if lines[-1] and cell_len(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
        else:
            lines += chop_cells(word, max(width, 2))
    return lines[1:]


def packed(widths: Sequence[int], gap: int, room: int) -> list[list[int]]:
    """The indexes of things that stand side by side, as many to a row as fit, and at least one."""
    rows: list[list[int]] = []
    for index, width in enumerate(widths):
        if not rows or sum(widths[each] + gap for each in rows[-1]) + width > room:
            rows.append([])
        rows[-1].append(index)
    return rows


def fitted(lines: Lines, width: int) -> Lines:
    """The lines, with any that are too wide wrapped under their own indent."""
    result = []
    for line in lines:
        if line.cell_len <= width:
            result.append(line)
        else:
            indent = line.plain[: len(line.plain) - len(line.plain.lstrip())]
            parts = wrapped(line.plain.lstrip(), width - len(indent))
            result += [Text(indent + part, line.style) for part in parts]
    return result


def stacked(parts: Sequence[Lines]) -> Lines:
    """One part under another, with blank lines between."""
    lines: Lines = []
    for part in parts:
        if lines and part:
            lines.append(Text())
        lines += part
    return lines


def styled_parts(line: Text) -> list[tuple[str, Style]]:
    """The line in pieces of one style each. Our spans are in order, and never overlap."""
    text, base = line.plain, _as_style(line.style)
    parts, at = [], 0
    for start, end, style in line.spans:
        parts += [(text[at:start], base), (text[start:end], base + _as_style(style))]
        at = end
    parts.append((text[at:], base))
    return [(part, style) for part, style in parts if part]


def _as_style(style: StyleType) -> Style:
    return Style.parse(style) if isinstance(style, str) else style
