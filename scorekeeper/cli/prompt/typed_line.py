"""The line being typed on a full screen, and the line that answers "Who is playing?"."""

from collections.abc import Callable

from prompt_toolkit import PromptSession
from prompt_toolkit.application import run_in_terminal
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import BufferControl, Window
from prompt_toolkit.layout.processors import BeforeInput
from prompt_toolkit.lexers import DynamicLexer, SimpleLexer

from scorekeeper.cli import output
from scorekeeper.cli.completion import Completions, complete, complete_in_list
from scorekeeper.engine.game import Game
from scorekeeper.phrases import shared_start


def fill_in(buffer: Buffer, found: Completions) -> bool:
    """Type as much of the completion as is certain. False if that adds nothing."""
    before, after = buffer.document.text_before_cursor, buffer.document.text_after_cursor
    start, options = found
    shared = f"{options[0]} " if len(options) == 1 else shared_start(options)
    if len(shared) <= len(before) - start:
        return False
    completed = before[:start] + shared
    buffer.document = Document(completed + after, len(completed))
    return True


def join_halves(buffer: Buffer) -> None:
    """Make one character of the two halves in which Windows sends an emoji."""

    def joined(text: str) -> str:
        return text.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")

    whole = joined(buffer.text)
    if whole != buffer.text:
        buffer.document = Document(whole, len(joined(buffer.document.text_before_cursor)))


class TypedLine:
    """The typist's line. Once refused it stays selected: typing replaces it, arrows edit it."""

    def __init__(self, prompt: Callable[[], str], on_change: Callable[[], None]) -> None:
        self.is_selected = False
        self.is_edit = False
        """Whether the text comes from the refused line or an offer, and was not typed over it."""
        self.was_erased = False
        """Whether such text was erased to the last letter, so that the line is a new one."""
        self._on_change = on_change
        self.buffer = Buffer(
            multiline=False,
            on_text_changed=lambda _: self._changed(),
            on_text_insert=join_halves,
            on_cursor_position_changed=lambda _: self._deselect(),
        )
        plain, selected = SimpleLexer(), SimpleLexer("reverse")
        control = BufferControl(
            self.buffer,
            input_processors=[BeforeInput(lambda: [("bold", prompt())])],
            lexer=DynamicLexer(lambda: selected if self.is_selected else plain),
        )
        self.window = Window(control, height=1)

    @property
    def text(self) -> str:
        return self.buffer.text

    def clear(self) -> None:
        """Empty the line, and keep it for Up to bring back."""
        if not self.is_selected or self.is_edit:
            self.buffer.append_to_history()
        self.show("")

    def show(self, text: str, is_edit: bool = False) -> None:
        """Put the text in the line, selected."""
        self.buffer.reset(Document(text))
        self.is_selected, self.is_edit, self.was_erased = bool(text), is_edit, False
        self._on_change()

    def insert(self, text: str) -> None:
        if self.is_selected:
            self.show("")
        self.buffer.insert_text(text)

    def complete(self, game: Game, known: Callable[[], list[str]]) -> list[str]:
        """Fill in as much as is certain, and give all that would fit."""
        self._deselect()
        found = complete(self.buffer.document.text_before_cursor, game, known)
        fill_in(self.buffer, found)
        return found.options

    def bind_keys(self, keys: KeyBindings) -> None:
        """Add the keys that act on a selected line. Any other key edits it as usual."""
        is_selected = Condition(lambda: self.is_selected)
        keys.add(Keys.Any, filter=is_selected)(lambda event: self.insert(event.data))
        keys.add("delete", filter=is_selected)(lambda event: self.show(""))
        for key in ("right", "end", "c-e", "c-f"):  # the cursor is at the end, and cannot move
            keys.add(key, filter=is_selected)(lambda event: self._deselect())
        for key in ("up", "c-p"):
            keys.add(key)(lambda event: self._recall(self.buffer.history_backward))
        for key in ("down", "c-n"):
            keys.add(key)(lambda event: self._recall(self.buffer.history_forward))

    def _recall(self, move: Callable[[], None]) -> None:
        """Move through earlier lines. One that is recalled is no edit of the refused line."""
        was_at = self.buffer.working_index
        move()
        if self.buffer.working_index != was_at:
            self.is_edit = self.was_erased = False

    def _changed(self) -> None:
        self._deselect()
        self.was_erased |= self.is_edit and not self.text
        self._on_change()

    def _deselect(self) -> None:
        self.is_edit |= self.is_selected
        self.is_selected = False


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
