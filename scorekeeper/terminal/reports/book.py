"""The record book of each rule set."""

from rich.text import Text

from scorekeeper.languages.sentences import Sentence
from scorekeeper.phrases import counted, ranked
from scorekeeper.records.book import Book, Books, Feat
from scorekeeper.records.book_words import BookWords
from scorekeeper.terminal.standings import shared_places
from scorekeeper.terminal.widgets import grid
from scorekeeper.terminal.widgets.grid import Cell, Grid
from scorekeeper.terminal.widgets.palette import GOLD, QUIET, bold
from scorekeeper.terminal.widgets.text import Lines, stacked


def book_lines(found: Books, width: int) -> Lines:
    title = found.selection.in_words
    if not found.books:
        return [Text(f"{title}: no game has been played to its end, so there is no record yet.")]
    key = f"{Sentence('key_records', {}).in_english()} records --open makes a page to print."
    return [*stacked([_book(book, title, width) for book in found.books]), Text(key, QUIET)]


def _book(book: Book, title: str, width: int) -> Lines:
    words, shared = BookWords(), shared_places(book.places)
    totals: list[list[Cell]] = []
    for place, feat in zip(book.places, book.best_totals, strict=True):
        texts = [ranked(place, place in shared), feat.name, str(feat.figure), *_when(feat)]
        totals.append([(text, bold(GOLD) if place == 1 else "") for text in texts])
    others = [
        [words.title(kind, book.rules), words.feat(kind, feat, book.rules), feat.name, *_when(feat)]
        for kind, feat in book.other_records
    ]
    tables = [Grid(["Best totals", "Player", "Total", "Date", "Game"], totals, text_columns=(1,))]
    if others:
        tables.append(Grid(["Record", "", "Player", "Date", "Game"], others, (0, 1, 2)))
    heading = Text(f"Records · {title} · {counted(book.games, 'game')} · {book.label}", "bold")
    return [heading, *(line for table in tables for line in grid.draw_framed(table, width))]


def _when(feat: Feat) -> list[str]:
    return [str(feat.day), str(feat.number)]
