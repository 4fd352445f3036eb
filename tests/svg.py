"""A terminal's screen as a picture. Lines and blocks are shapes, so no font leaves gaps in them."""

from html import escape
from itertools import groupby
from typing import NamedTuple

WIDTH, HEIGHT, MARGIN = 9, 18, 16


class Theme(NamedTuple):
    paper: str
    ink: str


DARK, LIGHT = Theme("#10161e", "#e8edf2"), Theme("#ffffff", "#1c1c1c")

# Left, top, right and bottom, as shares of a cell.
_BLOCKS = {"█": (0, 0, 1, 1), "▀": (0, 0, 1, 0.5), "▄": (0, 0.5, 1, 1)}
_BLOCKS |= {"▌": (0, 0, 0.5, 1), "▐": (0.5, 0, 1, 1)}
# The arms that leave a cell's middle: left, right, up and down, in capitals where they are heavy.
_ARMS = dict(
    zip(
        "─━│┃├┤┬┴┼┰┸╂┨┒┚┏┓┗┛",
        "lr LR ud UD udr udl lrd lru lrud lrD lrU lrUD lUD lD lU RD LD RU LU".split(),  # noqa: SIM905
        strict=True,
    )
)
_CORNERS = {"╭": (1, 1), "╮": (-1, 1), "╰": (1, -1), "╯": (-1, -1)}


def as_svg(screen, theme=DARK):
    width, height = screen.columns * WIDTH + 2 * MARGIN, screen.lines * HEIGHT + 2 * MARGIN
    fills, shapes, texts = [], [], []
    for row in range(screen.lines):
        cells = [(column, screen.buffer[row][column]) for column in range(screen.columns)]
        top = MARGIN + row * HEIGHT
        for (colour, bold, reverse), group in groupby(cells, lambda each: _look(each[1], theme)):
            run = [(MARGIN + column * WIDTH, cell.data) for column, cell in group]
            if reverse:
                fills.append(_rectangle(run[0][0], top, len(run) * WIDTH, HEIGHT, colour))
            ink, letters = theme.paper if reverse else colour, []
            for char, same in groupby(run, lambda each: each[1]):
                lefts = [left for left, _ in same]
                if drawn := _shapes(char, lefts, top, ink):
                    shapes += drawn
                elif char.strip():
                    letters += [(left, char) for left in lefts]
            if letters:
                weight = ' font-weight="bold"' if bold else ""
                texts.append(
                    f'<text x="{" ".join(str(left) for left, _ in letters)}" y="{top + 14}" '
                    f'fill="{ink}"{weight}>{escape("".join(char for _, char in letters))}</text>'
                )
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" '
            'font-family="Menlo, Consolas, DejaVu Sans Mono, monospace" font-size="15">',
            f'<rect width="100%" height="100%" rx="10" fill="{theme.paper}"/>',
            '<g shape-rendering="crispEdges">',
            *fills,
            *shapes,
            "</g>",
            *texts,
            "</svg>\n",
        ]
    )


def _look(cell, theme):
    return theme.ink if cell.fg == "default" else f"#{cell.fg}", cell.bold, cell.reverse


def _rectangle(x, y, width, height, colour):
    return f'<path d="M{x:g} {y:g}h{width:g}v{height:g}h{-width:g}z" fill="{colour}"/>'


def _shapes(char, lefts, top, colour):
    """For a run of one character; nothing if it is a letter."""
    across, middle = len(lefts) * WIDTH, top + HEIGHT / 2
    if char in _BLOCKS:
        left, upper, right, lower = _BLOCKS[char]
        x, width = lefts[0] + left * WIDTH, across - (1 - right + left) * WIDTH
        return [_rectangle(x, top + upper * HEIGHT, width, (lower - upper) * HEIGHT, colour)]
    if char in ("─", "━"):
        weight = 1 if char == "─" else 3
        return [_rectangle(lefts[0], middle - weight // 2, across, weight, colour)]
    if char == "┈":
        path = f"M{lefts[0]} {middle + 0.5}h{across}"
        return [f'<path d="{path}" stroke="{colour}" stroke-dasharray="1 2"/>']
    if char in _CORNERS:
        return [_corner(left, middle, *_CORNERS[char], colour) for left in lefts]
    return [_arm(arm, left, top, colour) for left in lefts for arm in _ARMS.get(char, "")]


def _corner(left, middle, across, down, colour):
    start = f"M{left + WIDTH / 2 + across * WIDTH / 2} {middle + 0.5}"
    path = f"{start}q{-across * WIDTH / 2} 0 {-across * WIDTH / 2} {down * 4}v{down * 5.5}"
    return f'<path d="{path}" stroke="{colour}" fill="none" shape-rendering="auto"/>'


def _arm(arm, left, top, colour):
    weight = 3 if arm.isupper() else 1
    x, y = left + WIDTH // 2 - weight // 2, top + HEIGHT // 2 - weight // 2
    sides = {
        "l": (left, y, x + weight - left, weight),
        "r": (x, y, left + WIDTH - x, weight),
        "u": (x, top, weight, y + weight - top),
        "d": (x, y, weight, top + HEIGHT - y),
    }
    return _rectangle(*sides[arm.lower()], colour)
