"""What every language's file must hold. A new one is tested by being there."""

import re
import shutil
import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest
from babel import Locale
from rich.cells import cell_len

import scorekeeper
from scorekeeper.engine.boxes import BOXES, RENAMED
from scorekeeper.files.spreadsheets.foreign_labels import ROLES
from scorekeeper.languages import sum_names
from scorekeeper.languages.files import codes, foreign_languages, load
from tests.running import finish

ENGLISH = load("en")
every_language = pytest.mark.parametrize("language", foreign_languages(), ids=lambda it: it.code)


def test_the_languages_that_the_manual_promises_are_there():
    assert set(codes()) >= {
        "da",
        "de",
        "en",
        "es",
        "fi",
        "fr",
        "it",
        "ja",
        "ko",
        "nl",
        "no",
        "pl",
        "pt",
        "sv",
        "zh",
        "zh-Hant",
    }


@every_language
def test_it_has_every_box_and_every_kind_of_label(language):
    assert list(language.boxes) == list(BOXES)
    assert set(language.labels) == set(ROLES)
    assert all([*language.boxes.values(), *language.labels.values(), language.ands])
    assert len(language.months) in (0, 12)
    renamed = {box.english_name: box.key for box in RENAMED}
    assert {"Yahtzee", "Yatzy"} <= set(language.cards) <= set(renamed)
    for english, name in language.cards.items():
        assert name in language.boxes[renamed[english]]


def _blanks(wording):
    """The blanks that a sentence has. Each of its plural forms must have the same."""
    forms = wording.values() if isinstance(wording, dict) else [wording]
    return {frozenset(re.findall(r"{(.*?)}", form)) for form in forms}


@every_language
@pytest.mark.parametrize("part", ["page", "proposals", "refusals", "sheet"])
def test_it_has_every_sentence_with_the_same_blanks(language, part):
    theirs, ours = (
        {key: _blanks(wording) for key, wording in getattr(it, part).items()}
        for it in (language, ENGLISH)
    )
    assert theirs == ours


@every_language
def test_its_plural_forms_are_those_that_the_language_has(language):
    rule = Locale.parse(language.code, sep="-").plural_form
    needed = {"other", *map(rule, range(1000))}
    for key, wording in language.sheet.items():
        if isinstance(wording, dict):
            assert (set(wording), isinstance(ENGLISH.sheet[key], dict)) == (needed, True), key


@every_language
def test_its_names_fit_the_card_and_tell_the_boxes_apart(language, choose):
    choose(language.code)
    assert len({box.name for box in BOXES.values()}) == len(BOXES)
    for box in (*BOXES.values(), *RENAMED):
        for name in (box.name, *(sum_names(box.name) if box.is_yacht else ())):
            assert cell_len(name) <= 18, name
            assert name == unicodedata.normalize("NFC", name)


def test_adding_a_language_takes_one_file(tmp_path):
    copy = shutil.copytree(Path(scorekeeper.__file__).parent, tmp_path / "scorekeeper")
    swedish = (copy / "languages/sv.toml").read_text("utf-8")
    (copy / "languages/is.toml").write_text(swedish.replace("Chans", "Áhætta"), "utf-8")

    def run(line):
        command = [sys.executable, "-m", "scorekeeper", *line.split()]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        return finish(subprocess.Popen(command, cwd=tmp_path, **pipes)).out

    run("new Ann")
    assert "16 in Choice" in run("score 12346 ahaetta")
    assert re.search(r"Áhætta +16", run("card --language is"))
