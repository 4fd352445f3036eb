"""The commands that read games from files and write them to files."""

from pathlib import Path
from typing import Annotated

import typer
from rich.text import Text

from scorekeeper.cli import output
from scorekeeper.cli.options import Json
from scorekeeper.cli.session import session_of
from scorekeeper.engine.summary import summarise
from scorekeeper.errors import StorageError, YachtError
from scorekeeper.notation.text_files import source_name
from scorekeeper.notation.transcripts import read_transcript_file
from scorekeeper.phrases import visible
from scorekeeper.records import exports
from scorekeeper.records.importing import Importer, Pending, prepare
from scorekeeper.views.overview import full_overview
from scorekeeper.views.records import one_line


def replay(
    file: Annotated[str, typer.Argument(metavar="FILE", hidden=True)], json: Json = False
) -> None:
    """Play a transcript and show the result; nothing is saved.

    Example: yacht replay examples/called-game.txt
    """
    transcript = read_transcript_file(file)
    for note in transcript.notes:
        output.note(note)
    if json:
        output.show_json(summarise(transcript.log.game))
    else:
        output.show(full_overview(transcript.log.game, None, output.width()))


def import_(
    ctx: typer.Context, files: Annotated[list[str], typer.Argument(metavar="FILE...", hidden=True)]
) -> None:
    """Save transcripts as games; the last becomes current.

    Every file is checked first, and if any is refused, none is saved.

    Example: yacht import examples/called-game.txt
    """
    session = session_of(ctx)
    importer = Importer(session.folder)
    for file, pending in zip(files, _check_all(files), strict=True):
        try:
            listing, is_new = importer.save(pending)
        except StorageError as error:
            raise StorageError(f"The import stopped at {source_name(file)}. {error}") from None
        how = "is saved as" if is_new else "was not saved twice: it is already"
        summary = f"game {listing.number} ({one_line(listing)})"
        output.confirm([Text(f"{source_name(file)} {how} {summary}.")])
    session.switch_to(listing.number)


def _check_all(files: list[str]) -> list[Pending]:
    checked, problems = [], []
    for file in files:
        try:
            transcript = read_transcript_file(file)
        except YachtError as error:
            problems.append(str(error))
        else:
            checked.append(prepare(transcript))
            for note in transcript.notes:
                output.note(note)
    if problems:
        raise YachtError("\n".join([*problems, "Nothing was imported."]))
    return checked


def export(
    ctx: typer.Context,
    kind: Annotated[
        exports.Format | None,
        typer.Option("--format", case_sensitive=False, help="If left out, the file's ending says."),
    ] = None,
    file: Annotated[
        str, typer.Option("--output", "-o", metavar="FILE", help="Where to write it.")
    ] = "-",
    force: Annotated[bool, typer.Option("--force", help="Replace an existing file.")] = False,
) -> None:
    """Write the game as a transcript, CSV, JSON or printable sheet.

    Examples:
      yacht export -o night.html
      yacht export --format csv
    """
    saved = session_of(ctx).load()
    kind = kind or exports.format_for(Path(file))
    data = exports.render(saved, kind)
    if file == "-":
        output.show_file(data)
    else:
        exports.write_file(Path(file), data, force)
        output.confirm([Text(f"Wrote game {saved.number} to {visible(file)} ({kind}).")])
