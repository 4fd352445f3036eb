"""Whether an archive is a workbook that can be read in fair time and memory."""

import re
from zipfile import ZipFile

from scorekeeper.disk import MB
from scorekeeper.errors import MalformedError
from scorekeeper.files.spreadsheets.grids import MOST_ROWS, over_the_limit

LARGEST_UNPACKED = 100 * MB
_MOST_TAGS = 8_000_000
_MOST_FORMATTING_TAGS = 300_000
"""openpyxl makes a large object of each, in the parts that list styles, sheets and names."""
_FORMATTING_PARTS = re.compile(r"(?i)xl/(_rels/)?(styles|workbook)[^/]*|\[content_types\]\.xml")
_ROW_WITH_A_VALUE = re.compile(rb"[vs]></(?:\w{1,20}:)?c></(?:\w{1,20}:)?row>")
_STRICT = b"purl.oclc.org/ooxml/spreadsheetml"


def require_a_workbook(archive: ZipFile, name: str) -> None:
    """The limits are checked on the bytes, which is far quicker than reading the cells."""
    parts = archive.infolist()
    if sum(part.file_size for part in parts) > LARGEST_UNPACKED:
        raise over_the_limit(name, f"{LARGEST_UNPACKED // MB} MB unpacked")
    if not any(re.fullmatch(r"xl/workbook.*\.xml", part.filename) for part in parts):
        raise MalformedError(
            f"{name} is an archive, or another kind of document, such as .ods or .numbers; "
            "save it as .xlsx or .csv."
        )
    tags = formatting_tags = rows = 0
    for part in parts:
        data = archive.read(part)
        count = data.count(b"<") - data.count(b"</")
        tags += count
        rows += len(_ROW_WITH_A_VALUE.findall(data))
        if _FORMATTING_PARTS.fullmatch(part.filename):
            formatting_tags += count
        if part.filename == "xl/workbook.xml" and _STRICT in data:
            raise MalformedError(
                f"{name} is in Strict Open XML, which cannot be read here; save it as an ordinary "
                "Excel Workbook (.xlsx), or as .csv."
            )
    if formatting_tags > _MOST_FORMATTING_TAGS:
        limit = f"{_MOST_FORMATTING_TAGS:,} styles and defined names"
        raise over_the_limit(name, limit, "save it as .csv")
    if rows > MOST_ROWS:
        raise over_the_limit(name, f"{MOST_ROWS:,} rows")
    if tags > _MOST_TAGS:
        limit = f"{_MOST_TAGS:,} cells, values and formulas"
        raise over_the_limit(name, limit, "delete its unused rows and columns")
