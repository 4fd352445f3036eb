"""Draws the manual's pictures from the real program: python -m tests.picture"""

import tempfile

from tests.running import EXAMPLES, ROOT, Yacht
from tests.svg import LIGHT, as_svg
from tests.terminal import Terminal

# A made-up game, stopped just before its best moment.
_OPENING = """
players: Ann, Bob, Zoë, Dev
Ann 66623 6s*;   Bob 55513 5s;    Zoë 22255 fh;    Dev 12345 ss
Ann 33316 3s;    Bob 23456 bs;    Zoë 44412 4s*;   Dev 11236 1s
Ann 12345 ss;    Bob 66661 4k;    Zoë 23446 bs*;   Dev 56646 ch*
Ann 11245 1s;    Bob 22235 2s;    Zoë 66615 6s;    Dev 33366 fh
Ann 44455 fh;    Bob 66356 6s*;   Zoë 12345 ss;    Dev 12356 5k
Ann 22346 2s;    Bob 13456 fh*;   Zoë 55551 4k;    Dev 44426 4s
Ann 55524 5s*;   Bob 11134 1s;    Zoë 33325 3s;    Dev 22246 2s
Ann 44436 4s;    Dev call 6s;     Zoë call yacht;  Zoë 55523;  Zoë 555+51
"""


def photographs():
    """Each picture by its path."""
    with tempfile.TemporaryDirectory() as home:
        Yacht(home)("import -", stdin=_OPENING.replace(";", "\n"))
        with (
            Terminal("play", "--home", home, columns=112, rows=33) as table,
            Terminal("card", "--watch", "--home", home, columns=176, rows=46) as watcher,
        ):
            table.wait_for("Zoë>")
            watcher.wait_for("Latest")
            table.enter("5555+5 yacht", "takes the lead")
            table.type("b 44441 4s", "Bob: 16 in Fours")
            watcher.wait_for(lambda: "takes the lead" in watcher.text and watcher.lines[-1])
            pictures = {"play": as_svg(table.screen), "television": as_svg(watcher.screen)}
    with tempfile.TemporaryDirectory() as home:
        Yacht(home)("import", EXAMPLES / "called-game.txt", "--date", "today")
        with Terminal("play", "--home", home, columns=120, rows=36) as table:
            table.wait_for("Game over>")
            pictures["finish"] = as_svg(table.screen, LIGHT)
    return {ROOT / f"docs/{name}.svg": picture for name, picture in pictures.items()}


if __name__ == "__main__":
    from tests.phones.picture import photograph_phones

    photograph_phones(ROOT / "docs/phones.png", _OPENING.replace(";", "\n"))
    for path, picture in photographs().items():
        path.write_text(picture, "utf-8")
