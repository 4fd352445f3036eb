"""A line for answering "Who is playing?", in which Tab completes the names from earlier games."""

from collections.abc import Callable

from prompt_toolkit import PromptSession
from prompt_toolkit.application import run_in_terminal
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent

from scorekeeper.cli import output
from scorekeeper.cli.prompt.typed_line import fill_in, join_halves
from scorekeeper.notation.completion import complete_in_list

_MOST_SHOWN = 40


def name_line(known: list[str]) -> Callable[[], str]:
    keys = KeyBindings()

    @keys.add("tab")
    def complete(event: KeyPressEvent) -> None:
        buffer = event.current_buffer
        found = complete_in_list(buffer.document.text_before_cursor, known)
        if not fill_in(buffer, found) and len(found.options) > 1:
            run_in_terminal(lambda: output.note(", ".join(found.options[:_MOST_SHOWN])))

    line = PromptSession[str]("> ", key_bindings=keys)
    line.default_buffer.on_text_insert += join_halves
    if hasattr(line.output, "enable_cpr"):  # a terminal that does not answer would draw a warning
        line.output.enable_cpr = False
    return line.prompt
