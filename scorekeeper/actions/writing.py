"""Putting what a command has made into a file, or where a browser can open it."""

from scorekeeper.actions.replies import Exported, FileContents, Printed
from scorekeeper.actions.session import Session
from scorekeeper.disk import reason
from scorekeeper.errors import MalformedError
from scorekeeper.files import destinations
from scorekeeper.files.formats import Format, endings_of
from scorekeeper.phrases import quoted
from scorekeeper.store.files import cannot_write

TALLY_PAGE = "yacht-tally.html"


def sheet_name(number: int) -> str:
    return f"yacht-game-{number}.html"


def deliver(
    session: Session, made: FileContents, what: str, kind: str, file: str | None, force: bool
) -> Exported | FileContents:
    """Without a file, the contents are the reply."""
    if file is None or destinations.is_standard_output(file):
        return made
    destinations.write_file(file, made.data, force, session.folder)
    return Exported(what, file, kind)


def require_a_page(file: str, advice: str = "") -> None:
    """A browser knows a page by its ending."""
    is_a_page = file.lower().endswith(endings_of(Format.HTML))
    if not is_a_page or destinations.is_standard_output(file):
        raise MalformedError(
            f"A browser cannot open {quoted(file)} as a sheet; name a file such as night.html, "
            f"or leave out -o. {advice}".strip()
        )


def keep_page(
    session: Session, page: bytes, what: str, file: str | None, force: bool, own_name: str
) -> Printed:
    """Write it and open it. Without a file, it replaces the last of its name among the sheets."""
    from scorekeeper.files.browser import open_in_browser  # nothing else starts a program

    if file is None:
        path = (session.sheets / own_name).absolute()
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise cannot_write(path, error) from None
        file, force = str(path), True
    destinations.write_file(file, page, force, session.folder)
    return Printed(what, file, open_in_browser(destinations.expanded(file)))


def remove_pages(session: Session, number: int) -> None:
    """Remove a game's printed sheet, and the printed tally, which may hold its scores."""
    for folder in {session.sheets, session.folder.home / "sheets"}:
        for page in (folder / sheet_name(number), folder / TALLY_PAGE):
            try:
                page.unlink()
            except (FileNotFoundError, NotADirectoryError):
                continue
            except OSError as error:
                session.listener.note(f"Cannot remove {page}: {reason(error)}; delete it yourself.")
