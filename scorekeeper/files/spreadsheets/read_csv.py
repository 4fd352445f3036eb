"""The cells of a CSV or TSV, whatever parts them."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from scorekeeper.errors import MalformedError
from scorekeeper.files.spreadsheets.glossary import Glossary
from scorekeeper.files.spreadsheets.sheets import (
    MOST_LINES,
    Rows,
    Sheet,
    SizeCounter,
    filled,
    over_the_limit,
    require_few_columns,
)

_SEPARATORS = ",;\t|: "
_SAMPLE_ROWS, _SAMPLE_LENGTH = 300, 200_000


def read_csv(text: str, name: str, separators: str = _SEPARATORS) -> Sheet:
    if text.count("\n") > MOST_LINES:
        raise over_the_limit(name, f"{MOST_LINES:,} lines", "delete its empty lines")
    declared = re.match(r'"?sep=(.)"?\n', text, re.IGNORECASE)  # Excel shows no row for this
    if declared and declared[1] in _SEPARATORS:
        text, separator = text[declared.end() :], declared[1]
    else:
        sample = text[:_SAMPLE_LENGTH]
        separator = max(separators, key=lambda each: _labels_found(sample, each))
    with suppress(csv.Error):
        return Sheet(name, _rows(text, separator, name, is_strict=True))
    with suppress(csv.Error):  # stray quotes are harmless within one line
        return Sheet(name, _rows(text, separator, name, is_strict=False))
    raise MalformedError(
        f"{name} has a cell of over {csv.field_size_limit():,} characters, which is the limit; "
        "look for a double quote that is not closed."
    )


def _labels_found(sample: str, separator: str) -> tuple[int, int]:
    """How many labels a separator brings out: in all, and from the rows that it parts.

    Titles and ragged rows mislead `csv.Sniffer`.
    """
    texts, parted = set(), set()
    with suppress(csv.Error):
        for row in islice(csv.reader(io.StringIO(sample), delimiter=separator), _SAMPLE_ROWS):
            cells = {" ".join(text.split()) for text in row[:_SAMPLE_ROWS]}
            texts |= cells
            parted |= cells if len(row) > 1 else set()
    label_of = Glossary(texts).label_of
    return len(set(map(label_of, texts))), len(set(map(label_of, parted)))


def _rows(text: str, separator: str, name: str, is_strict: bool) -> Rows:
    lines = _lines(text, separator, name)
    reader = csv.reader(
        lines, delimiter=separator, skipinitialspace=separator != " ", strict=is_strict
    )
    rows: Rows = {}
    size = SizeCounter(name)
    for number, texts in enumerate(reader, start=1):
        if not is_strict and reader.line_num > number:
            raise MalformedError(
                f"{name}, row {number}: a double quote is not closed, so the rows after it cannot "
                "be told apart; close or remove it."
            )
        if separator == "|":  # a Markdown table, with its bold type
            texts = [re.sub(r"^(\*\*|__)(.+)\1 *$", r"\2", text) for text in texts]
        if cells := filled(enumerate(texts, start=1)):
            size.add_row(len(cells))
            rows[number] = cells
    return rows


def _lines(text: str, separator: str, name: str) -> Iterator[str]:
    """Each line, measured before it is split into cells, which could fill the memory."""
    for found in re.finditer(".+\n?|\n", text):
        require_few_columns(name, found[0].count(separator) + 1)
        yield found[0]
