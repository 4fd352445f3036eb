"""The prompt in a terminal: the card stays on screen, above a line to type in."""

import asyncio
from collections.abc import Callable
from contextlib import closing, suppress
from datetime import date

from prompt_toolkit.application import Application
from prompt_toolkit.filters import Condition
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import HSplit, Layout
from rich.text import Text

from scorekeeper.cli import output
from scorekeeper.cli.listeners import HeldNotes
from scorekeeper.cli.prompt.bare_sitting import Setup
from scorekeeper.cli.prompt.canvas import Canvas
from scorekeeper.cli.prompt.phones_on_screen import PhonesOnScreen
from scorekeeper.cli.prompt.sitting import Outcome, Sitting, as_refusal
from scorekeeper.cli.prompt.typed_commands import QuitError
from scorekeeper.cli.prompt.typed_line import TypedLine
from scorekeeper.cli.registry import Topic
from scorekeeper.cli.replies import Reply, View, as_text_reply, notice
from scorekeeper.engine.events import TurnEvent
from scorekeeper.engine.log import Log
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
from scorekeeper.terminal.confirmations import preview_line
from scorekeeper.terminal.finish import broken_lines
from scorekeeper.terminal.moments import Moment
from scorekeeper.terminal.reports.game import farewell
from scorekeeper.terminal.screens.open_lines import (
    OpenView,
    never_entered_in_full,
    never_entered_row,
    open_keys,
    open_rows,
)
from scorekeeper.terminal.screens.scene import Prompt, Scene, Screen, in_whole_seconds
from scorekeeper.terminal.screens.window import draw
from scorekeeper.terminal.widgets.names import is_in_doubt, some_of, sure_width
from scorekeeper.terminal.widgets.palette import ACTIVE, BAD, GOLD, QUIET, bold
from scorekeeper.terminal.widgets.text import Lines, Room, fitted

_WELCOME = Text("Type dice and a box, such as 44441 fours. Type help for more.", QUIET)
_AFTER_THE_GAME = Text("Next: print, rematch, review, card, fix, or quit.", QUIET)
_AFTER_SEVERAL = Text("Next: tally, print, rematch, review, card, fix, or quit.", QUIET)
_REPLACE_OR_EDIT = Text("Type over the line, edit it with the arrow keys, or press Delete.", QUIET)
_MESSAGE_LINES = 2  # a command's output longer than this takes the card's place

_MOST_OPTIONS_SHOWN = 100
_MOST_REPLIES_SHOWN = 3
_ESCAPE_SECONDS = 0.2  # after this long, Esc is a key and not the start of another's sequence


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
    try:  # the terminal may be closed, and Windows may send Ctrl-C as an interrupt
        with suppress(EOFError, KeyboardInterrupt), closing(sitting):
            screen.run()
        _say_farewell(sitting, finder)
    finally:
        if sitting.held.never_entered:
            output.note(never_entered_in_full(sitting.held.never_entered))


def _say_farewell(sitting: Sitting, finder: Finder) -> None:
    sitting.reload()  # before saying that it is saved
    last = None if sitting.deleted else sitting.saved
    personal_best = finder.personal_best(sitting.saved)
    with output.already_saved():
        output.show_lines(farewell(sitting.earlier_games, last, output.width(), personal_best))
        if sitting.deleted:
            output.show(sitting.deleted)
        else:
            output.show_lines(broken_lines(finder.records_broken(sitting.saved)))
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
        self.finder = Finder(session.folder)
        self.page: _Page | None = None
        self.phones = PhonesOnScreen(sitting)
        self.turned = 0
        self.begun_on: Log | None = None
        self._canvas = Canvas(self._draw)
        self._scene_shown: Scene | None = None
        self._bell_shown: Period | None = None
        self.line = TypedLine(lambda: output.encodable(sitting.prompt), on_change=self._typed)
        self.app: Application[None] = Application(
            Layout(HSplit([self._canvas, self.line.window]), focused_element=self.line.window),
            key_bindings=self._keys(),
            full_screen=True,
            color_depth=self._canvas.colour_depth,
            max_render_postpone_time=0,
            before_render=lambda _: self._prepare_to_draw(),
        )
        self.app.ttimeoutlen = _ESCAPE_SECONDS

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
        opened = self.sitting.open_view()
        held = open_rows(opened, width) if opened else []
        message += held
        if self.sitting.question:
            message = [*message, Text(self.sitting.question.in_full, bold(GOLD))]
        elif status(self.sitting.game) == "finished" and not opened:
            message = [*message, _AFTER_SEVERAL if self._scene_shown.evening else _AFTER_THE_GAME]
        page = self.page.lines(width) if self.page else None
        self._bell_shown = self.sitting.bell.rung_for()
        room = Room(width, height, output.has_half_blocks())
        if code := self.phones.code_page(room):
            page, message = code, held[:1] or self.phones.notice_lines()[-1:] or message[-1:]
        prompt = Prompt(self._preview(opened, width), page, self.turned)
        return draw(Screen(self._scene_shown, message, prompt), room)

    def _scene(self) -> Scene:
        saved, clock = self.sitting.saved, in_whole_seconds(self.sitting.bell.reading())
        personal_best, evening = self.finder.personal_best(saved), self.finder.evening(saved)
        commentary = self.sitting.commentator.about(saved.game)
        scene = Scene(saved, self.moments, clock, personal_best, evening, commentary)
        on_phones = self.sitting.phones.players_in(saved.game)
        return scene._replace(on_phones=on_phones, broken=self.finder.records_broken(saved))

    def _preview(self, opened: OpenView | None, width: int) -> Lines:
        if self.line.is_selected and not opened:
            return [_REPLACE_OR_EDIT]
        text, preview = self._text_to_enter(), None
        if text or not (self.page or self.phones.shows_code):
            preview = self.sitting.preview(text, self.line.is_edit, self.line.was_erased)
        lines = [preview_line(preview, width)] if preview else []
        if opened and not text and not self.sitting.question:
            return [open_keys(opened, width), *lines]
        return lines

    def _text_to_enter(self) -> str:
        """The line as typed. The open line, untouched, is what stands for an empty one."""
        is_untouched = self.sitting.held.open and self.line.is_selected and not self.line.is_edit
        return "" if is_untouched or not self.line.text.strip() else self.line.text

    def _keys(self) -> KeyBindings:
        keys = KeyBindings()
        keys.add("enter")(self._carriage_return)
        keys.add("c-j")(lambda event: self._enter())
        keys.add("tab")(lambda event: self._tab())
        keys.add("pagedown")(lambda event: self._turn_page(1))
        keys.add("pageup")(lambda event: self._turn_page(-1))
        keys.add("c-t")(lambda event: self._act(self._pause))
        keys.add("c-c")(lambda event: self._leave())
        keys.add(Keys.SIGINT)(lambda event: self._leave())
        keys.add("c-d")(lambda event: self._delete_or_leave())
        keys.add(Keys.BracketedPaste)(self._paste)
        self.line.bind_keys(keys)
        is_open = Condition(lambda: self.sitting.held.open is not None)
        is_selected = Condition(lambda: self.line.is_selected)
        keys.add("delete", filter=is_open & is_selected)(lambda event: self._drop())
        keys.add("escape", filter=is_open, eager=True)(lambda event: self._escape())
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
            if rematch := self.sitting.follow_the_phones():
                self._show(rematch)
            if reply := self.sitting.ring_if_due():
                self.app.output.bell()
                self._show(reply)
            if self.phones.keep_up() or self._scene() != self._scene_shown:  # it changes by itself
                self.app.invalidate()

    def _catch_up(self) -> None:
        was_open, news = self.sitting.held.open, self.sitting.catch_up()
        if news is None:
            return
        is_command_refused = self.line.is_selected and not was_open  # its reason must stay in view
        if not (news.changes and is_command_refused):
            self.message = (news.under_card or news.view)(output.width())
            self.moments = news.moments
        self._name_lines_given_up()
        if was_open and not self.sitting.held.open and self.line.is_selected:
            self.line.show("")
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

    def _enter(self) -> Outcome:
        line, seen = self._text_to_enter(), self.begun_on
        how = self.line.is_edit, self.line.was_erased
        outcome = self._act(
            lambda: self.sitting.submit(line, seen, *how) if line else self._empty_line()
        )
        self.line.clear()
        self._show_open_line(otherwise=line if outcome.refusal and outcome.is_command else "")
        return outcome

    def _show_open_line(self, otherwise: str = "") -> None:
        opened = self.sitting.held.open
        self.line.show(opened.text if opened else otherwise)

    def _drop(self) -> None:
        self._act(self.sitting.drop_open_line)
        self._show_open_line()

    def _escape(self) -> None:
        """Drop the open line, but first bring it back if the input holds anything else."""
        opened = self.sitting.held.open
        if opened and self.line.text == opened.text:
            self._drop()
        else:
            self._show_open_line()

    def _empty_line(self) -> Outcome:
        """Close a report, or act on the clock. Time is called only once the bell is on screen."""
        is_card_hidden = self.page is not None or self.phones.shows_code
        if is_card_hidden or self.sitting.bell.rung_for() not in (None, self._bell_shown):
            return Outcome()
        return self.sitting.submit_empty_line()

    def _pause(self) -> Outcome:
        return Outcome([notice(*self.sitting.table.clock.obey("pause"))])

    def _act(self, action: Callable[[], Outcome]) -> Outcome:
        outcome = Outcome()
        try:
            outcome = action()
            self._show_all(outcome.replies)
        except QuitError:
            self._leave()
        except _StoppedError as what:
            self._show(notice(f"{what} has stopped. Ctrl-C again leaves the table."))
        except Exception as error:
            outcome = Outcome(refusal=as_refusal(error), beeps=True)
            self._show(None)
        if outcome.refusal:
            why = " ".join(str(outcome.refusal.as_error()).splitlines())
            self.message = [*self.message, Text(visible(f"Refused: {why}"), bold(BAD))]
        if outcome.beeps:
            self.app.output.bell()
        self._name_lines_given_up()
        return outcome

    def _name_lines_given_up(self) -> None:
        if lines := self.sitting.held.newly_given_up():
            self.message = [*self.message, never_entered_row(lines, output.width())]

    def _show_all(self, replies: list[Reply]) -> None:
        """Show the latest few replies, and fewer while an open line needs the rows."""
        most = 1 if self.sitting.held.open else _MOST_REPLIES_SHOWN
        message: Lines = []
        if not replies:
            self._show(None)
        for reply in replies[-most:]:
            self._show(reply)
            message += self.message
        self.message = message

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
        """Enter pasted lines one by one. A refused entry holds the rest, and a command ends it."""
        first, *others = tidy(event.data).split("\n")
        self.line.insert(first)
        for count, text in enumerate(others):
            if self._text_to_enter():  # an empty one must not call time
                outcome = self._enter()
                rest = [each for each in others[count:] if each.strip()]
                if rest and outcome.refusal and outcome.is_command:
                    self.message += [Text(f"Pasted lines after it, not entered: {len(rest)}.")]
                    return
                if rest:
                    self.sitting.held.may_be_retyped = False
            if text.strip():
                self.line.insert(text)

    def _tab(self) -> None:
        """Put the next offer in the open line's place, or else complete a word."""
        opened = self.sitting.held.open
        offers = [each.line for each in opened.refusal.advice] if opened else []
        if not opened or (self.line.text and not self.line.is_selected):
            self._complete()
        elif offers:
            at = offers.index(self.line.text) + 1 if self.line.text in offers else 0
            self.line.show(offers[at % len(offers)], is_edit=True)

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
        if self.line.text and not self.line.is_selected:
            self.line.buffer.delete()
        else:
            self._leave()

    def _leave(self) -> None:
        if not self.app.is_done:
            self.app.exit()
