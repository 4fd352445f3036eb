"""Replies at a prompt that prints one line after another."""

import codecs
from collections.abc import Callable

from scorekeeper.actions.replies import FileContents, Json, Reply
from scorekeeper.cli import output
from scorekeeper.terminal.replies import for_prompt


def printer_of(reply: Reply) -> Callable[[], None]:
    """Prints the reply as it stands now, whenever it is called. Play goes on if that fails."""
    if isinstance(reply, FileContents):  # amid other output, a byte-order mark is only noise
        reply = FileContents(reply.data.removeprefix(codecs.BOM_UTF8))
    lines = [] if isinstance(reply, FileContents | Json) else for_prompt(reply, output.width())

    def print_it() -> None:
        with output.already_saved():
            output.show(reply, lambda *_: lines)

    return print_it
