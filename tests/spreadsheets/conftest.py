import json
from pathlib import Path

import pytest

from tests.spreadsheets.sheets import csv_text, totals


class Sheet:
    """Rows, text or bytes, saved as a file and given to the command."""

    def __init__(self, yacht):
        self._yacht = yacht
        self.notes = ""

    def save(self, contents, name="night.csv"):
        text = csv_text(contents) if isinstance(contents, list) else contents
        Path(name).write_bytes(text.encode() if isinstance(text, str) else text)
        return name

    def games(self, contents, options="--rules classic", name="night.csv"):
        result = self._yacht(f"replay {self.save(contents, name)} --json {options}")
        self.notes, found = result.err, json.loads(result.out)
        return found if isinstance(found, list) else [found]

    def totals(self, *arguments, **options):
        return [totals(game) for game in self.games(*arguments, **options)]

    def imported(self, contents, options="--rules classic", name="night.csv"):
        self.notes = self._yacht(f"import {self.save(contents, name)} {options}").err
        return self._yacht.json("games")

    def refusal(self, contents, options="--rules classic", name="night.csv"):
        complaint = self._yacht.refuses(f"import {self.save(contents, name)} {options}")
        assert complaint.startswith(name)
        assert complaint.endswith("Nothing was imported.\n")
        return complaint


@pytest.fixture
def sheet(yacht, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Sheet(yacht)
