"""Every code in the source has its sentence, and every sentence its code."""

import ast
import tomllib
from collections import Counter
from pathlib import Path
from string import Formatter

import pytest

import scorekeeper
from scorekeeper.engine.boxes import FIVES, FOURS
from scorekeeper.reasons import Reason, sentences

SOURCE = Path(scorekeeper.__file__).parent
MAKERS = ("Reason", "illegal", "malformed", "ambiguous")
RULE_SET_MODULES = ("boxes.py", "rules.py", "settings.py")  # they refuse settings, and no entry


def calls_in(*patterns):
    """Each call of a plain name that has an argument, with its place."""
    for file in (file for pattern in patterns for file in SOURCE.glob(pattern)):
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.args:
                yield f"{file.relative_to(SOURCE).as_posix()}:{node.lineno}", node


def codes_in(argument):
    if isinstance(argument, ast.IfExp):
        return [*codes_in(argument.body), *codes_in(argument.orelse)]
    if isinstance(argument, ast.JoinedStr):  # one code for each verb
        return [code for code in sentences() if code.startswith(argument.values[0].value)]
    return [argument.value] if isinstance(argument, ast.Constant) else []


@pytest.fixture(scope="module")
def uses():
    """Each code that is given to a maker, with its place and the names of its values."""
    return [
        (place, code, {keyword.arg for keyword in call.keywords})
        for place, call in calls_in("**/*.py")
        if call.func.id in MAKERS
        for code in codes_in(call.args[0])
    ]


def fields_of(sentence):
    fields = (field for _, field, _, _ in Formatter().parse(sentence) if field)
    return {field.partition(".")[0].partition("[")[0] for field in fields}


def test_every_code_has_a_sentence(uses):
    assert [(place, code) for place, code, _ in uses if code not in sentences()] == []


def test_every_field_of_a_sentence_is_given_a_value(uses):
    lacking = {place: fields_of(sentences().get(code, "")) - given for place, code, given in uses}
    assert {place: fields for place, fields in lacking.items() if fields} == {}


def test_every_sentence_is_used(uses):
    assert set(sentences()) - {code for _, code, _ in uses} == set()


def test_no_code_is_in_two_files():
    files = SOURCE.glob("reasons/*.toml")
    codes = Counter(code for file in files for code in tomllib.loads(file.read_text("utf-8")))
    assert [code for code, count in codes.items() if count > 1] == []


def test_the_engine_and_the_table_refuse_no_entry_with_a_bare_sentence():
    bare = [
        place
        for place, call in calls_in("engine/*.py", "table/*.py")
        if call.func.id.endswith(("Error", "Remedy")) and call.func.id != "GameGoneError"
        if isinstance(call.args[0], ast.Constant | ast.JoinedStr | ast.BinOp)
        if not any(f"engine/{module}" in place for module in RULE_SET_MODULES)
    ]
    assert bare == []


@pytest.mark.parametrize(
    ("reason", "words"),
    [
        (Reason("box_needed_among", player="Ann", boxes=[FOURS, FIVES]), "box: Fours or Fives."),
        (Reason("reseat_leaves_out", players=["Ann", "{Bob}", "Cy"]), "Ann, {Bob} and Cy;"),
        (Reason("keep_ends_turn", dice=(1, 2, 3, 4, 5)), "for 1 2 3 4 5."),
        (Reason("cannot_pay", box=FOURS, points=4, possible=(0, *range(5, 31))), "0 or 5 to 30."),
        (Reason("time_would_discard", steps=2), "discard 2 undone steps,"),
        (Reason("card_illegal", player="Ann", cause=Reason("not_on_card", box=FOURS)), ". Fours "),
    ],
)
def test_a_value_is_written_as_its_field_says(reason, words):
    assert words in str(reason)
