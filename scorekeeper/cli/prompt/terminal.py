"""The table in a terminal: the card stays on screen, above a line to type in."""

import asyncio
from contextlib import suppress

from prompt_toolkit.application import Application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import BufferControl, HSplit, Layout, UIContent, UIControl, Window
from prompt_toolkit.layout.processors import BeforeInput
from rich.text import Text

from scorekeeper.cli import output
from scorekeeper.cli.following import POLL_SECONDS
from scorekeeper.cli.prompt.sitting import OvertakenError, Printout, QuitError, Reply, Sitting
from scorekeeper.engine.game import Game
from scorekeeper.engine.standings import status
from scorekeeper.errors import YachtError
from scorekeeper.notation.completing import complete
from scorekeeper.notation.text_files import tidy
from scorekeeper.phrases import shared_start, visible
from scorekeeper.views.entries import brief_confirmation
from scorekeeper.views.grid import Lines, stacked
from scorekeeper.views.overview import card_overview, full_overview
from scorekeeper.views.screen import Screen, draw

_WELCOME = Text("Type dice and a box, such as 44441 fours. Type help for more.", "dim")
_AFTER_THE_GAME = Text("Next: rematch, review, export -o night.html, fix, or quit.", "dim")
_MESSAGE_LINES = 2  # a command's output longer than this takes the card's place
_STYLES = {"bold": "bold", "reverse": "reverse", "dim": "ansibrightblack"}


def run_full_screen(sitting: Sitting) -> None:
    with suppress(EOFError):  # the terminal was closed
        _FullScreen(sitting).run()
    output.confirm(_farewell(sitting))


def _farewell(sitting: Sitting) -> Lines:
    """What stays in the scrollback: every game finished here, and the one on the table."""
    last, width = sitting.follower.saved, output.width()
    games = {saved.number: saved.game for saved in [*sitting.earlier_games, last]}
    parts = [full_overview(g, n, width) for n, g in games.items() if status(g) == "finished"]
    if status(last.game) != "finished":
        saved = Text("The game is saved; yacht play comes back to it.")
        parts.append([*card_overview(last.game, last.number, width), saved])
    return stacked(parts)


def _fragments(line: Text) -> StyleAndTextTuples:
    """Rich text as prompt_toolkit's. The views' spans never overlap."""

    def style(rich_style: object) -> str:
        return " ".join(_STYLES.get(word, f"ansi{word}") for word in str(rich_style).split())

    fragments: list[tuple[str, str]] = []
    text, base, at = line.plain, style(line.style), 0
    for start, end, span_style in line.spans:
        fragments += [(base, text[at:start]), (style(span_style), text[start:end])]
        at = end
    return [(look, output.encodable(part)) for look, part in [*fragments, (base, text[at:])]]


class _FullScreen(UIControl):
    def __init__(self, sitting: Sitting) -> None:
        self.sitting = sitting
        self.message: Lines = [_WELCOME] if status(sitting.game) == "playing" else []
        self.page: Lines | None = None
        self.turned = 0
        self.begun_on: Game | None = None
        self._drawn: tuple[object, list[StyleAndTextTuples]] = None, []
        self.line = Buffer(multiline=False, on_text_changed=self._typed)
        prompt = BeforeInput(lambda: [("bold", output.encodable(sitting.prompt))])
        entry = Window(BufferControl(self.line, input_processors=[prompt]), height=1)
        self.app: Application[None] = Application(
            Layout(HSplit([Window(self), entry]), focused_element=entry),
            key_bindings=self._keys(),
            full_screen=True,
            max_render_postpone_time=0,
        )

    def run(self) -> None:
        self.app.run(pre_run=self._start_polling)

    def create_content(self, width: int, height: int) -> UIContent:
        sitting = self.sitting
        message = [*self.message, *[_AFTER_THE_GAME] * (status(sitting.game) == "finished")]
        screen = Screen(
            sitting.follower.saved, message, self.page, self.turned, sitting.clock.face()
        )
        if self._drawn[0] != (screen, width, height):  # most keys change only the line being typed
            self._drawn = (
                (screen, width, height),
                list(map(_fragments, draw(screen, width, height))),
            )
        lines = self._drawn[1]
        return UIContent(lines.__getitem__, len(lines), show_cursor=False)

    def _keys(self) -> KeyBindings:
        keys = KeyBindings()
        keys.add("enter")(lambda event: self._enter())
        keys.add("c-j")(lambda event: self._enter())
        keys.add("tab")(lambda event: self._complete())
        keys.add("pagedown")(lambda event: self._turn_page(1))
        keys.add("pageup")(lambda event: self._turn_page(-1))
        keys.add("c-t")(lambda event: self._act("timer pause"))
        keys.add("c-c")(lambda event: self._leave())
        keys.add(Keys.SIGINT)(lambda event: self._leave())
        keys.add("c-d")(lambda event: self.line.delete() if self.line.text else self._leave())
        keys.add(Keys.BracketedPaste)(self._paste)
        return keys

    def _start_polling(self) -> None:
        self.app.create_background_task(self._poll())

    async def _poll(self) -> None:
        face = None
        while True:
            await asyncio.sleep(POLL_SECONDS)
            self._catch_up()
            if reply := self.sitting.call_time_if_due():
                self.app.output.bell()
                self._show(reply)
            if face != (face := self.sitting.clock.face()):
                self.app.invalidate()

    def _catch_up(self) -> None:
        saved = self.sitting.follower.saved
        news = self.sitting.catch_up()
        if news or self.sitting.follower.saved is not saved:
            self.message = news or self.message
            self.app.invalidate()

    def _typed(self, line: Buffer) -> None:
        if not line.text:
            self.begun_on = None
        elif self.begun_on is None:
            self._catch_up()
            self.begun_on = self.sitting.game

    def _enter(self) -> bool:
        """A refused line stays, to be edited."""
        accepted = self._act(self.line.text, self.begun_on)
        if accepted:
            self.line.reset(append_to_history=True)
            self.begun_on = None
        return accepted

    def _act(self, line: str, begun_on: Game | None = None) -> bool:
        try:
            self._show(self.sitting.submit(line, begun_on))
        except QuitError:
            self._leave()
        except YachtError as error:
            self.message, self.page = [Text(visible(f"Refused: {error}"), "bold red")], None
            if isinstance(error, OvertakenError):
                self.begun_on = self.sitting.game
            return False
        return True

    def _show(self, reply: Reply) -> None:
        self.page, self.turned = None, 0
        if not isinstance(reply, Printout):
            self.message = brief_confirmation(reply.entry, reply.steps)
        elif len(reply.lines) > _MESSAGE_LINES:
            self.message, self.page = [], reply.lines
        else:
            self.message = reply.lines
            # Once the cards are full, the standings come first and the card is the next page.
            self.turned = int(reply.is_card and status(self.sitting.game) != "playing")
        self.app.invalidate()

    def _paste(self, event: KeyPressEvent) -> None:
        """Pasted lines are entered one by one, up to the first that is refused."""
        *whole, last = tidy(event.data).split("\n")
        for count, text in enumerate(whole, start=1):
            self.line.insert_text(text)
            if not self._enter():
                if rest := [each for each in [*whole[count:], last] if each.strip()]:
                    self.message += [Text(f"Pasted lines after it, not entered: {len(rest)}.")]
                return
        self.line.insert_text(last)

    def _complete(self) -> None:
        before = self.line.document.text_before_cursor
        with suppress(YachtError):
            start, options = complete(before, self.sitting.game)
            shared = shared_start(options) + " " * (len(options) == 1)
            if len(shared) > len(before) - start:
                after = self.line.document.text_after_cursor
                completed = before[:start] + shared
                self.line.document = Document(completed + after, len(completed))
            if len(options) > 1:
                self.message = [Text(", ".join(options), "cyan")]

    def _turn_page(self, pages: int) -> None:
        self.turned += pages

    def _leave(self) -> None:
        if not self.app.is_done:
            self.app.exit()
