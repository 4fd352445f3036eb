"""The commands that keep records. Those that read or write files import what they need late."""

import sys
from typing import Annotated

import typer

from scorekeeper.actions import archive, editing, people, starting
from scorekeeper.actions.replies import ImportStoppedError
from scorekeeper.actions.selecting import read_selection
from scorekeeper.cli import output
from scorekeeper.cli.commands.shared import (
    AllSwitch,
    Day,
    Encoding,
    Force,
    GameNumber,
    JsonSwitch,
    Numbers,
    Occasion,
    OfOccasion,
    OnePlayer,
    OutputFile,
    RulesOption,
    Settings,
    Since,
    Until,
    WithChances,
    argument,
    option,
    session_of,
    show,
    show_switch,
    verb,
)
from scorekeeper.files.formats import Format
from scorekeeper.files.incoming import Blank, Twins
from scorekeeper.notation import flags
from scorekeeper.records.history import Outline
from scorekeeper.records.tally import By
from scorekeeper.terminal.filing import in_a_line

app = typer.Typer()

BlankOption = Annotated[Blank | None, option(flags.BLANK, case_sensitive=False)]
Opens = Annotated[bool, option(flags.OPEN)]


@app.command(**verb("tally"))
def tally(
    ctx: typer.Context,
    since: Since = None,
    until: Until = None,
    occasion: OfOccasion = None,
    numbers: Numbers = None,
    is_all: AllSwitch = False,
    by: Annotated[By, option(flags.BY, case_sensitive=False)] = By.WINS,
    file: OutputFile = None,
    force: Force = False,
    opens: Opens = False,
    json: JsonSwitch = False,
) -> None:
    from scorekeeper.actions import tallying

    session, selection = session_of(ctx), read_selection(since, until, occasion, numbers, is_all)
    if file is None and not opens:
        show(tallying.tally(session, selection, by), json)
    elif json:
        raise typer.BadParameter("a page is not JSON; leave out one of them.", param_hint="--json")
    else:
        show(tallying.print_tally(session, selection, by, file, force, opens))


@app.command(**verb("games"))
def games(
    ctx: typer.Context,
    since: Since = None,
    until: Until = None,
    occasion: OfOccasion = None,
    numbers: Numbers = None,
    is_all: AllSwitch = False,
    json: JsonSwitch = False,
) -> None:
    selection = read_selection(since, until, occasion, numbers, is_all)
    show(archive.games(session_of(ctx), selection), json)


@app.command(**verb("edit"))
def edit(
    ctx: typer.Context,
    which: Annotated[list[str] | None, argument("IDS")] = None,
    day: Day = None,
    occasion: Occasion = None,
    no_occasion: Annotated[bool, option(flags.NO_EVENT)] = False,
    rules: RulesOption = None,
    settings: Settings = None,
    encoding: Encoding = None,
) -> None:
    edited = editing.edit(
        session_of(ctx, encoding),
        which or [],
        day=day,
        occasion=occasion,
        no_occasion=no_occasion,
        rules=rules,
        settings=settings or [],
    )
    show(edited)


@app.command(**verb("merge"))
def merge(
    ctx: typer.Context,
    names: Annotated[list[str] | None, argument("PERSON")] = None,
    is_undo: Annotated[bool, option(flags.UNDO)] = False,
) -> None:
    show(people.merge(session_of(ctx), names or [], is_undo))


@app.command(**verb("resume"))
def resume(ctx: typer.Context, number: GameNumber) -> None:
    session = session_of(ctx)
    show_switch(session, starting.resume(session, number))


@app.command(**verb("delete"))
def delete(
    ctx: typer.Context, number: GameNumber, yes: Annotated[bool, option(flags.YES)] = False
) -> None:
    show(archive.delete(session_of(ctx), number, lambda game: yes or _agrees(number, game)))


def _agrees(number: int, game: Outline | None) -> bool:
    output.note(f"Delete game {number} ({in_a_line(game)})? Type y to delete it.")
    try:
        answer = sys.stdin.buffer.readline(100) if sys.stdin else b""
    except OSError:
        return False
    return answer.strip().lower() in (b"y", b"yes")


@app.command(**verb("stats"))
def stats(
    ctx: typer.Context,
    words: OnePlayer = None,
    since: Since = None,
    until: Until = None,
    occasion: OfOccasion = None,
    numbers: Numbers = None,
    is_all: AllSwitch = False,
    json: JsonSwitch = False,
) -> None:
    selection = read_selection(since, until, occasion, numbers, is_all)
    show(archive.stats(session_of(ctx), words or [], selection), json)


@app.command(**verb("replay"))
def replay(
    ctx: typer.Context,
    file: Annotated[str, argument("FILE")],
    rules: RulesOption = None,
    settings: Settings = None,
    blank: BlankOption = None,
    encoding: Encoding = None,
    json: JsonSwitch = False,
) -> None:
    from scorekeeper.actions import importing

    session = session_of(ctx, encoding)
    reading = importing.how_to_read(session, rules, settings or [], blank)
    show(importing.replay(session, file, reading), json)


@app.command(**verb("import"))
def import_games(
    ctx: typer.Context,
    files: Annotated[list[str], argument("FILE")],
    rules: RulesOption = None,
    settings: Settings = None,
    blank: BlankOption = None,
    encoding: Encoding = None,
    day: Day = None,
    occasion: Occasion = None,
    twins: Annotated[Twins | None, option(flags.TWINS, case_sensitive=False)] = None,
    skips_refused: Annotated[bool, option(flags.SKIP_REFUSED)] = False,
) -> None:
    from scorekeeper.actions import importing

    session = session_of(ctx, encoding)
    reading = importing.how_to_read(session, rules, settings or [], blank, day, occasion)
    try:
        imported = importing.import_games(session, files, reading, twins, skips_refused)
    except ImportStoppedError as stopped:
        show(stopped.so_far)
        raise
    if imported.current:
        show_switch(session, imported)
    else:
        show(imported)


@app.command(**verb("export"))
def export(
    ctx: typer.Context,
    kind: Annotated[Format | None, option(flags.FORMAT, case_sensitive=False)] = None,
    file: OutputFile = None,
    force: Force = False,
    opens: Opens = False,
    with_chances: WithChances = False,
    since: Since = None,
    until: Until = None,
    occasion: OfOccasion = None,
    numbers: Numbers = None,
    is_all: AllSwitch = False,
) -> None:
    from scorekeeper.actions import exporting

    selection = read_selection(since, until, occasion, numbers, is_all)
    action = exporting.open_sheet if opens else exporting.export
    show(action(session_of(ctx), selection, kind, file, force, with_chances))
