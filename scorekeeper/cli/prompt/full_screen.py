"""The prompt in a terminal: the card stays on screen, above a line to type in."""

import asyncio
from collections.abc import Callable
from contextlib import closing, suppress
from datetime import date

from prompt_toolkit.application import Application
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import HSplit, Layout
from rich.text import Text

from scorekeeper.cli import output
from scorekeeper.cli.listeners import HeldNotes
from scorekeeper.cli.prompt.canvas import Canvas
from scorekeeper.cli.prompt.phones_on_screen import PhonesOnScreen
from scorekeeper.cli.prompt.sitting import QuitError, Setup, Sitting
from scorekeeper.cli.prompt.typed_line import TypedLine
from scorekeeper.cli.registry import Topic
from scorekeeper.cli.replies import Reply, View, as_text_reply, notice
from scorekeeper.engine.events import TurnEvent
from scorekeeper.engine.game import Game
from scorekeeper.engine.log import Log
from scorekeeper.engine.order import who_is_up
from scorekeeper.engine.standings import status
from scorekeeper.engine.time_limit import Period
from scorekeeper.errors import YachtError
from scorekeeper.notation.text_files import tidy
from scorekeeper.phrases import visible
from scorekeeper.records.background import Finder
from scorekeeper.records.games import unfinished_today
from scorekeeper.records.history import known_names
from scorekeeper.session import Session
from scorekeeper.table.feed import POLL_SECONDS
from scorekeeper.table.stale_input import StaleInputError
from scorekeeper.terminal.confirmations import REPLACE_OR_EDIT, preview_line
from scorekeeper.terminal.moments import Moment
from scorekeeper.terminal.reports.game import farewell
from scorekeeper.terminal.screens.latest import recent_refusals
from scorekeeper.terminal.screens.scene import Prompt, RefusedLine, Scene, Screen, in_whole_seconds
from scorekeeper.terminal.screens.window import draw
from scorekeeper.terminal.widgets.names import is_in_doubt, some_of, sure_width
from scorekeeper.terminal.widgets.palette import ACTIVE, GOLD, QUIET, bold
from scorekeeper.terminal.widgets.text import Lines, Room, fitted

_WELCOME = Text("Type dice and a box, such as 44441 fours. Type help for more.", QUIET)
_AFTER_THE_GAME = Text("Next: print, rematch, review, card, fix, or quit.", QUIET)
_AFTER_SEVERAL = Text("Next: tally, print, rematch, review, card, fix, or quit.", QUIET)
_MESSAGE_LINES = 2  # a command's output longer than this takes the card's place

_MOST_OPTIONS_SHOWN = 100
_MOST_REFUSALS_KEPT = 50


class _StoppedError(KeyboardInterrupt):
    """Ctrl-C was pressed during a slow command. To the command, it is as it would be in a shell."""


class _Page:
    """A report that takes the card's place. It is laid out again if the window changes width."""

    def __init__(self, notes: Lines, view: View) -> None:
        self._notes, self._view = notes, view
        self._by_width: dict[int, Lines] = {}

    def lines(self, width: int) -> Lines:
        if width not in self._by_width:
            lines = self._view(width)
            if (narrower := sure_width(lines, width)) < width:
                lines = self._view(narrower)
            self._by_width = {width: [*self._notes, *lines]}
        return self._by_width[width]


def run_full_screen(session: Session, setup: Setup, notes: list[str]) -> None:
    screen = _FullScreen(session, setup, notes)
    sitting, finder = screen.sitting, screen.finder
    # The terminal may be closed, and Windows may send Ctrl-C as an interrupt.
    with suppress(EOFError, KeyboardInterrupt), closing(sitting):
        screen.run()
    sitting.reload()  # before saying that it is saved
    last = None if sitting.deleted else sitting.saved
    personal_best = finder.personal_best(sitting.saved)
    with output.already_saved():
        output.show_lines(farewell(sitting.earlier_games, last, output.width(), personal_best))
        if sitting.deleted:
            output.show(sitting.deleted)
        if evening := sitting.evening():
            output.show(evening)


def _first_message(sitting: Sitting) -> Lines:
    """The welcome or, for a finished game, the way to one that can be played."""
    if sitting.phones.were_left_waiting(sitting.saved):
        return [Text("Phones were on for this game; type phones to let them back in.")]
    if status(sitting.game) != "finished":
        return [_WELCOME] if status(sitting.game) == "playing" else []
    number, day = sitting.saved.number, sitting.saved.filing.date
    if unfinished := unfinished_today(sitting.session):
        game = unfinished[-1]
        which = f"Game {game.number} ({some_of(game.names, 24)})"
        return [Text(f"{which} is unfinished; resume {game.number} goes back to it.")]
    if day != date.today():
        return [
            Text(f"Game {number} is of {day}. To play now, type rematch, or new and the names.")
        ]
    return []


class _FullScreen:
    def __init__(self, session: Session, setup: Setup, notes: list[str]) -> None:
        self.notes = HeldNotes(self._draw_now, self._stop_if_asked)
        self.sitting = sitting = Sitting(session._replace(listener=self.notes), setup, is_live=True)
        self.message: Lines = [Text(visible(note)) for note in notes] or _first_message(sitting)
        self.moments: tuple[Moment, ...] = ()
        self._refusals: dict[int, tuple[RefusedLine, ...]] = {}
        """By the number of their game."""
        self.finder = Finder(session.folder)
        self.page: _Page | None = None
        self.phones = PhonesOnScreen(sitting)
        self.turned = 0
        self.begun_on: Log | None = None
        self._refused_in: Game | None = None
        self._canvas = Canvas(self._draw)
        self._scene_shown: Scene | None = None
        self._bell_shown: Period | None = None
        self.line = TypedLine(lambda: output.encodable(sitting.prompt), on_change=self._typed)
        self.app: Application[None] = Application(
            Layout(HSplit([self._canvas, self.line.window]), focused_element=self.line.window),
            key_bindings=self._keys(),
            full_screen=True,
            max_render_postpone_time=0,
            before_render=lambda _: self._prepare_to_draw(),
        )

    def run(self) -> None:
        self.sitting.commentator.on_progress = self.app.invalidate
        self.app.run(pre_run=self._start_polling)

    def _prepare_to_draw(self) -> None:
        """Have the whole screen drawn afresh, once it has shown a name of doubtful width."""
        self._canvas.is_in_doubt |= is_in_doubt(self.sitting.prompt + self.line.text)
        if self._canvas.is_in_doubt and self.app.renderer.last_rendered_screen:
            self.app.renderer.reset(leave_alternate_screen=False)
            self.app.output.cursor_goto(0, 0)

    def _draw_now(self, message: Lines) -> None:
        """Show a message while a command is still running, and so holding up the usual redraw."""
        self.message = message
        self.app.render_counter += 1  # what prompt_toolkit has cached is kept under this
        self._prepare_to_draw()
        self.app.renderer.render(self.app, self.app.layout)

    def _stop_if_asked(self) -> None:
        """Ctrl-C stops a slow command. Other keys typed meanwhile wait their turn."""
        command = self.sitting.running
        if command is None:
            return
        pressed = self.app.input.read_keys()
        others = [press for press in pressed if press.key != Keys.ControlC]
        self.app.key_processor.feed_multiple(others)
        if len(others) < len(pressed):
            raise _StoppedError("The coach" if command.topic is Topic.COACH else command.name)

    def _draw(self, width: int, height: int) -> Lines:
        message, self._scene_shown = [*self.message, *self.phones.notice_lines()], self._scene()
        if self.sitting.question:
            message = [*message, Text(self.sitting.question.in_full, bold(GOLD))]
        elif status(self.sitting.game) == "finished":
            message = [*message, _AFTER_SEVERAL if self._scene_shown.evening else _AFTER_THE_GAME]
        page = self.page.lines(width) if self.page else None
        self._bell_shown = self.sitting.bell.rung_for()
        room = Room(width, height, output.has_half_blocks())
        if code := self.phones.code_page(room):
            page, message = code, message[-1:]
        prompt = Prompt(self._preview(width), page, self.turned)
        return draw(Screen(self._scene_shown, message, prompt), room)

    def _scene(self) -> Scene:
        saved, clock = self.sitting.saved, in_whole_seconds(self.sitting.bell.reading())
        personal_best, evening = self.finder.personal_best(saved), self.finder.evening(saved)
        commentary = self.sitting.commentator.about(saved.game)
        refusals = self._refusals.get(saved.number, ())
        scene = Scene(saved, self.moments, clock, personal_best, evening, commentary, refusals)
        return scene._replace(on_phones=self.sitting.phones.arrivals_in(saved.game))

    def _preview(self, width: int) -> Lines:
        if self.line.is_selected:
            return [REPLACE_OR_EDIT]
        if (self.page or self.phones.shows_code) and not self.line.text.strip():
            return []
        preview = self.sitting.preview(self.line.text)
        lines = [preview_line(preview, width)] if preview else []
        if self.line.text:
            return lines
        saved = self.sitting.saved
        return [*recent_refusals(saved.log, self._refusals.get(saved.number, ()), width), *lines]

    def _keys(self) -> KeyBindings:
        keys = KeyBindings()
        keys.add("enter")(self._carriage_return)
        keys.add("c-j")(lambda event: self._enter())
        keys.add("tab")(lambda event: self._complete())
        keys.add("pagedown")(lambda event: self._turn_page(1))
        keys.add("pageup")(lambda event: self._turn_page(-1))
        keys.add("c-t")(lambda event: self._act(self._pause))
        keys.add("c-c")(lambda event: self._leave())
        keys.add(Keys.SIGINT)(lambda event: self._leave())
        keys.add("c-d")(lambda event: self._delete_or_leave())
        keys.add(Keys.BracketedPaste)(self._paste)
        self.line.bind_keys(keys)
        return keys

    def _start_polling(self) -> None:
        self.app.create_background_task(self._poll())

    async def _poll(self) -> None:
        try:
            await self._keep_up()
        except Exception as error:  # such as the game being deleted
            if not self.app.is_done:
                self.app.exit(exception=error)

    async def _keep_up(self) -> None:
        while True:
            await asyncio.sleep(POLL_SECONDS)
            self._catch_up()
            if reply := self.sitting.ring_if_due():
                self.app.output.bell()
                self._show(reply)
            if self.phones.keep_up() or self._scene() != self._scene_shown:  # it changes by itself
                self.app.invalidate()

    def _catch_up(self) -> None:
        news = self.sitting.catch_up()
        if news is None:
            return
        if not (news.changes and self.line.is_selected):  # why a line was refused must stay in view
            self.message = (news.under_card or news.view)(output.width())
            self.moments = news.moments
        if news.changes and any(isinstance(it.event, TurnEvent) for it in news.changes.made):
            self.phones.shows_code = False
        self.app.invalidate()

    def _typed(self) -> None:
        """Remember the game that was on screen at the line's first key."""
        if not self.line.text:
            self.begun_on = None
        elif self.begun_on is None:
            self.begun_on, self.phones.shows_code = self.sitting.saved.log, False

    def _carriage_return(self, event: KeyPressEvent) -> None:
        """Enter the line. A line feed that follows is the same Enter, and no empty line."""
        waiting = event.key_processor.input_queue
        if waiting and waiting[0].key == Keys.ControlJ:
            waiting.popleft()
        self._enter()

    def _enter(self) -> bool:
        line = self.line.text
        if line.strip():
            accepted = self._act(lambda: self._submit(line))
        else:
            accepted = self._act(self._empty_line)
        if accepted:
            self.line.clear()
            self._forget_refusal(line.strip())
        else:
            self.line.select()
            self._remember_refusal(line.strip())
        return accepted

    def _submit(self, line: str) -> Reply | None:
        """Act on the line. A stray Enter must not send a refused one into a game that has moved."""
        if self.line.is_selected and self._refused_in not in (None, self.sitting.table.load().game):
            raise StaleInputError(
                "The game has moved on since this line was refused. If it is right, press Enter."
            )
        return self.sitting.submit(line, self.begun_on)

    def _remember_refusal(self, line: str) -> None:
        """Keep a refused line in view, since the typist may look up only several lines later."""
        saved = self.sitting.saved
        up = "" if status(saved.game) == "finished" else saved.game.names[who_is_up(saved.game)]
        refusal = RefusedLine(line, up, saved.log.position)
        earlier = self._refusals.get(saved.number, ())
        if line and refusal not in earlier[-1:]:
            self._refusals[saved.number] = (*earlier[-_MOST_REFUSALS_KEPT:], refusal)

    def _forget_refusal(self, line: str) -> None:
        """Stop reminding of a line that was refused, now that the very same has been taken."""
        number = self.sitting.table.number
        others = (each for each in self._refusals.get(number, ()) if each.line != line)
        self._refusals[number] = tuple(others)

    def _empty_line(self) -> Reply | None:
        """Close a report, or act on the clock. Time is called only once the bell is on screen."""
        is_card_hidden = self.page is not None or self.phones.shows_code
        if is_card_hidden or self.sitting.bell.rung_for() not in (None, self._bell_shown):
            return None
        return self.sitting.submit_empty_line()

    def _pause(self) -> Reply:
        return notice(*self.sitting.table.clock.obey("pause"))

    def _act(self, action: Callable[[], Reply | None]) -> bool:
        try:
            self._show(action())
        except QuitError:
            self._leave()
        except _StoppedError as what:
            self._show(notice(f"{what} has stopped. Ctrl-C again leaves the table."))
        except Exception as error:
            refusal = f"Refused: {' '.join(output.complaint(error).splitlines())}"
            self.app.output.bell()
            self._show(notice(refusal, is_alarm=True))
            self._refused_in = self.sitting.feed.saved.game
            if isinstance(error, StaleInputError):
                self._refused_in = None  # it has been said once
                with suppress(YachtError):
                    self.sitting.catch_up()
                self.begun_on = self.sitting.saved.log
            return False
        return True

    def _show(self, given: Reply | None) -> None:
        """Put a short reply under the card, and a long one in its place."""
        notes, width = self.notes.take(), output.width()
        self.message, self.moments, self.page, self.turned = [], (), None, 0
        self.phones.clear()
        self.app.invalidate()
        if given is None:
            return
        reply = as_text_reply(given)
        self.moments = reply.moments
        if reply.is_saved and not reply.changes:  # other games, or who is who, may have changed
            self.finder.forget()
        if reply.is_invitation:
            self.phones.shows_code = True
        elif reply.is_card:
            # Once the cards are full, the standings come first and the card is the next page.
            self.turned = 0 if status(self.sitting.game) == "playing" else 1
        elif reply.under_card:
            self.message = [*notes, *reply.under_card(width)]
        else:
            page = _Page(notes, reply.view)
            if len(fitted(page.lines(width), width)) > _MESSAGE_LINES:
                self.page = page
            else:
                self.message = page.lines(width)

    def _paste(self, event: KeyPressEvent) -> None:
        """Pasted lines are entered one by one, up to the first that is refused."""
        *whole, last = tidy(event.data).split("\n")
        for count, text in enumerate(whole, start=1):
            self.line.insert(text)
            if self.line.text.strip() and not self._enter():  # an empty one must not call time
                rest = [each for each in [*whole[count:], last] if each.strip()]
                if rest:
                    self.message += [Text(f"Pasted lines after it, not entered: {len(rest)}.")]
                return
        self.line.insert(last)

    def _complete(self) -> None:
        with suppress(YachtError):
            options = self.line.complete(
                self.sitting.game, lambda: known_names(self.sitting.session)
            )
            if len(options) > 1:
                self.message = [Text(", ".join(options[:_MOST_OPTIONS_SHOWN]), ACTIVE)]

    def _turn_page(self, pages: int) -> None:
        self.turned += pages

    def _delete_or_leave(self) -> None:
        if self.line.text:
            self.line.buffer.delete()
        else:
            self._leave()

    def _leave(self) -> None:
        if not self.app.is_done:
            self.app.exit()
