"""Draws the README's picture from the real program: python -m tests.picture"""

import tempfile
from html import escape
from itertools import groupby

from tests.running import EXAMPLES, ROOT, Yacht
from tests.terminal import Terminal

PICTURE = ROOT / "docs/play.svg"
COLUMNS, ROWS, CELL_WIDTH, CELL_HEIGHT, MARGIN = 64, 22, 9, 18, 14
PAPER = "#14202e"
INK = {"magenta": "#f0a6f0", "cyan": "#7fdbe8", "green": "#9be29b", "brightblack": "#8796a8"}


def photograph():
    with tempfile.TemporaryDirectory() as home:
        six_rounds = (EXAMPLES / "called-game.txt").read_text("utf-8").partition("# Round 7")[0]
        Yacht(home)("import -", stdin=six_rounds)
        with Terminal("play", "--home", home, columns=COLUMNS, rows=ROWS) as terminal:
            terminal.wait_for("Ann>")
            terminal.enter("Zoë call yacht", "Zoë calls Yacht")
            terminal.enter("Ann 44426", "Ann throws")
            terminal.type("44441 4k", "> 44441 4k")
            return _as_svg(terminal.screen)


def _as_svg(screen):
    width, height = COLUMNS * CELL_WIDTH + 2 * MARGIN, ROWS * CELL_HEIGHT + 2 * MARGIN
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        'font-family="Menlo, Consolas, DejaVu Sans Mono, monospace" font-size="15">',
        f'<rect width="100%" height="100%" rx="8" fill="{PAPER}"/>',
    ]
    for row in range(ROWS):
        cells = [(column, screen.buffer[row][column]) for column in range(COLUMNS)]
        inked = [(column, cell) for column, cell in cells if cell.data.strip()]
        for (colour, bold), group in groupby(inked, lambda each: (each[1].fg, each[1].bold)):
            run = list(group)
            lefts = " ".join(str(MARGIN + column * CELL_WIDTH) for column, _ in run)
            parts.append(
                f'<text x="{lefts}" y="{MARGIN + row * CELL_HEIGHT + 14}" '
                f'fill="{INK.get(colour, "#e8edf2")}" font-weight="{"bold" if bold else "normal"}">'
                f"{escape(''.join(cell.data for _, cell in run))}</text>"
            )
    return "\n".join([*parts, "</svg>\n"])


if __name__ == "__main__":
    PICTURE.write_text(photograph(), "utf-8")
