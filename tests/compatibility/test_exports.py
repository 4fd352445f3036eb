"""What earlier releases exported, from the homes beside this file, still imports."""

import json
import shutil
from pathlib import Path

import pytest

from tests.running import Yacht

HERE = Path(__file__).parent


def outcomes(games):
    return [
        (sorted((it["name"], it["total"], it["left"]) for it in game["players"]), game["winners"])
        for game in games
    ]


@pytest.mark.parametrize("file", sorted(HERE.glob("exports/*")), ids=lambda file: file.name)
def test_it_has_the_totals_and_winners_of_the_saves_that_it_was_made_from(yacht, tmp_path, file):
    """A file is named for the release that wrote it, the home, and the games that it holds."""
    _, home, numbers = file.stem.split("_")
    source = Yacht(Path(shutil.copytree(HERE / home, tmp_path / "source")))
    selection = "--all" if numbers == "all" else f"--games {numbers}"
    has_zoe_in_two_spellings = home == "format-2-sheets"
    yacht("import", file, *(["--new-names"] if has_zoe_in_two_spellings else []))
    saved = json.loads(source(f"export {selection} --format json").out)
    assert outcomes(json.loads(yacht("export --all --format json").out)) == outcomes(saved)
