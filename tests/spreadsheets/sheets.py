"""A made-up classic game as rows of cells, and ways to save and read such rows."""

import csv
import io
import zipfile

from openpyxl import Workbook

LABELS = [
    *("Ones", "Twos", "Threes", "Fours", "Fives", "Sixes"),
    *("Full House", "Four of a Kind", "Little Straight", "Big Straight", "Choice", "Yacht"),
]
ZOE = [2, 6, 9, 16, 15, 12, 19, 0, 30, 0, 24, 50]
BOB = [3, 4, 0, 8, 20, 18, 0, 23, 0, 30, 21, 0]
GAME = {"Zoë": 183, "Bob": 127}


def turned(rows):
    return [list(each) for each in zip(*rows, strict=True)]


def as_list():
    return [["Player", *LABELS, "Total"], ["Zoë", *ZOE, 183], ["Bob", *BOB, 127]]


def as_card():
    rows = turned(as_list())
    rows[0][0] = "Box"
    return rows


def changed(rows, **cells):
    """The cells are named as in a spreadsheet, such as B3."""
    rows = [list(row) for row in rows]
    for address, value in cells.items():
        rows[int(address[1:]) - 1][ord(address[0]) - ord("A")] = value
    return rows


def csv_text(rows, **options):
    text = io.StringIO()
    csv.writer(text, **options).writerows(rows)
    return text.getvalue()


def xlsx_bytes(dress=lambda workbook: None, /, **worksheets):
    workbook = Workbook()
    workbook.remove(workbook.active)
    for title, rows in worksheets.items():
        sheet = workbook.create_sheet(title)
        for row in rows:
            sheet.append([None if value == "" else value for value in row])
    dress(workbook)
    data = io.BytesIO()
    workbook.save(data)
    return data.getvalue()


def repacked(data, change, part="sheet1.xml"):
    """A workbook with the XML of one part changed."""
    packed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(packed, "w", 8) as new:
        for name in old.namelist():
            xml = old.read(name)
            new.writestr(name, change(xml) if name.endswith(part) else xml)
    return packed.getvalue()


def totals(game):
    return {player["name"]: player["total"] for player in game["players"]}
