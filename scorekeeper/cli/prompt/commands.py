"""Running one of the other commands from the prompt, and collecting what it prints."""

import io
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from rich.text import Text

from scorekeeper.cli.app import guarded
from scorekeeper.cli.commands import MODULES, command
from scorekeeper.cli.session import Session
from scorekeeper.errors import YachtError
from scorekeeper.notation.names import read_names
from scorekeeper.phrases import quoted
from scorekeeper.views.grid import Lines

_HELP = """\
Type a line and press Enter. Without a name, it goes to whoever is up.
  Ann 44441 fours   final dice and their box     44441 4s    the same, shorter
  Ann call sixes    before throwing: pays double
  Ann 44426         a throw                      444+25      kept, plus new
  Ann fours         score the last throw         Ann score   in the called box
Boxes: 1s 2s 3s 4s 5s 6s fh 4k ss bs ch 5k, or the start of any box's name.
  undo, redo        step back and forward        log         every turn so far
  fix Ann fours --dice 44442   also --to choice, --called, --not-called
  join Cy, leave Bob, rename Ann Annie           tiebreak Ann 5 Bob 3
  timer [SECONDS]   count this round down        timeup      call time now
  pause, cancel     the clock; Ctrl-T pauses and restarts it, even mid-line
  timer on, timer off   run the clock every round, or stop doing so
  hint, odds 44425, review, standings, rules, stats, games, export -o FILE
  rematch, new Ann Bob, resume 1                 help fix    more on a command
Tab completes names and boxes. Up brings back a line. Ctrl-U clears one.
quit, Ctrl-D or Ctrl-C leaves. Every entry is saved; yacht play comes back."""


def help_lines(session: Session, topic: str) -> Lines:
    if not topic:
        return [Text(line) for line in _HELP.split("\n")]
    if topic not in MODULES:
        raise YachtError(f"{quoted(topic)} is not a command; help on its own lists them.")
    return run_command(session, topic, "--help")


def run_command(session: Session, name: str, rest: str) -> Lines:
    """Raises the command's complaint if it fails."""
    arguments = _arguments(name, rest)
    with _collected() as printed:
        code = guarded(lambda: command(name).main(arguments, prog_name=name, obj=session))
    lines = printed.getvalue().decode("utf-8-sig").splitlines()
    if code == 2:  # Typer's complaint comes last, after the usage
        raise YachtError(f"{lines[-1].removeprefix('Error: ')} Try help {name}.")
    if code:
        raise YachtError(" ".join(lines))
    return [Text(line) for line in lines]


def _arguments(name: str, rest: str) -> list[str]:
    """Words, or phrases in double quotes. A shell's rules would trip on O'Brien and C:\\games."""
    names, options = re.split(r"(?=\s--)|$", rest, maxsplit=1)
    listed = name == "new" and "," in names
    words = re.findall(r'"([^"]*)"(?!\S)|(\S+)', options if listed else rest)
    return [*(read_names(names) if listed else []), *(phrase or word for phrase, word in words)]


@contextmanager
def _collected() -> Iterator[io.BytesIO]:
    """Send both output streams to a buffer, and keep the table's own input out of reach."""
    buffer = io.BytesIO()
    stream = io.TextIOWrapper(buffer, encoding="utf-8", errors="replace", write_through=True)
    real = sys.stdin, sys.stdout, sys.stderr
    sys.stdin, sys.stdout, sys.stderr = io.TextIOWrapper(io.BytesIO()), stream, stream
    try:
        yield buffer
    finally:
        sys.stdin, sys.stdout, sys.stderr = real
        stream.detach()
