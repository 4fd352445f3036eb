"""Whole seasons, in every layout: the saved games are the true ones, each once."""

import json
import os
import random
from datetime import date, timedelta

import pytest

from tests.spreadsheets import seasons
from tests.spreadsheets.seasons import TOTALS_ALONE, WITH_BOXES, random_season
from tests.spreadsheets.sheets import csv_text, totals, xlsx_bytes

SEEDS = range(int(os.environ.get("YACHT_SEASONS", "6")))
every_layout = pytest.mark.parametrize("layout", [*WITH_BOXES, *TOTALS_ALONE])


def season_for(layout, rng):
    share = rng.choice([1, 1, 0.6]) if layout in WITH_BOXES else 0
    return random_season(rng, rng.randint(3, 8), share)


def as_saved_by_someone(rows, rng):
    """The rows with one of the separators, encodings, date formats and titles that people use."""
    form = rng.choice(["%Y-%m-%d", "%d.%m.%Y", "%d %b %Y"])
    rows = [[f"{it:{form}}" if isinstance(it, date) else it for it in row] for row in rows]
    if rng.random() < 0.5:
        rows = [["Our scores"], [], *rows]
    if rng.random() < 0.3:
        rows = [["", *row, ""] for row in rows]
    separator = rng.choice([*",;\t|: ", "xlsx"])
    if separator == "xlsx":
        return xlsx_bytes(Season=rows)
    text = csv_text(rows, delimiter=separator, lineterminator=rng.choice(["\n", "\r\n"]))
    return text.encode(rng.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"]))


def saved(yacht):
    games = yacht.json("games")
    cards = [yacht.json(f"standings --game {game['game']}")["players"] for game in games]
    scores = [sorted((it["name"], it["total"]) for it in players) for players in cards]
    return sorted(zip((game["date"] for game in games), scores, strict=True))


def true(nights):
    return sorted((night.day.isoformat(), sorted(night.totals.items())) for night in nights)


@every_layout
@pytest.mark.parametrize("seed", SEEDS)
def test_in_parts_twice_renamed_and_grown(sheet, yacht, layout, seed):
    rng = random.Random(f"{layout.__name__} {seed}")
    nights = season_for(layout, rng)
    cut = rng.randint(1, len(nights) - 2)
    imports = [
        ("a.csv", nights[:cut]),
        ("b.csv", nights[cut:-1]),
        ("a.csv", nights[:-1]),
        ("a.csv", nights),
        ("renamed.csv", nights),
    ]
    for name, part in imports:
        sheet.imported(as_saved_by_someone(layout(part), rng), "", name)
    assert saved(yacht) == true(nights)
    sheet.imported(as_saved_by_someone(rng.choice(TOTALS_ALONE)(nights), rng), "", "totals.csv")
    assert saved(yacht) == true(nights)


def slips(rows, nights, layout, rng):
    """Each row with a cell that could be mistyped so as to contradict the rest, and the slip."""
    for row in rows[1:]:
        if layout is not seasons.as_cards:
            others = [it.number for it in nights if abs(it.number - row[0]) > 1]
            yield row, 0, rng.choice([*others, row[0] + 10, row[0] * 11])
            yield row, 1, row[1] + timedelta(rng.choice([-1, 1, 30]))
        if layout is seasons.as_a_list or "Total" in row[:4]:
            yield row, -1, row[-1] + rng.choice([-100, -9, 9, 60, 100])


@pytest.mark.parametrize("layout", [*WITH_BOXES, seasons.as_a_list_of_totals])
@pytest.mark.parametrize("seed", SEEDS)
def test_one_slip_gives_a_refusal_or_the_true_winners(sheet, yacht, layout, seed):
    rng = random.Random(f"{layout.__name__} {seed}")
    nights = random_season(rng, 5, share_with_boxes=layout in WITH_BOXES)
    rows, refusals = layout(nights), 0
    for row, at, slip in rng.sample(list(slips(rows, nights, layout, rng)), 5):
        row[at], right = slip, row[at]
        result = yacht.attempt(f"replay {sheet.save(rows)} --json")
        row[at] = right
        refusals += bool(result.code)
        if not result.code:
            found = [sorted(totals(game).items()) for game in json.loads(result.out)]
            assert found == [sorted(night.totals.items()) for night in nights], (row, slip)
    assert refusals or layout is seasons.as_cards


def test_a_list_that_was_sorted_by_total_is_not_paired_into_other_games(sheet):
    day = "2026-03-07"
    rows = [
        ["Date", "Player", "Total"],
        [day, "Mum", 199],
        [day, "Dad", 194],
        [day, "Mum", 142],
        [day, "Dad", 137],
    ]
    assert "give each its own number" in sheet.refusal(rows)
    rows[2], rows[4] = rows[4], rows[2]
    assert sheet.totals(rows) == [{"Mum": 199, "Dad": 137}, {"Mum": 142, "Dad": 194}]


def test_a_slip_that_parts_the_only_game_or_one_turn_is_refused_whatever_blank_says(sheet):
    (night,) = random_season(random.Random(2), 1, share_with_boxes=1)
    for rows in (seasons.as_a_list([night])[:3], seasons.as_turns([night])):
        rows[2][1] += timedelta(1)
        assert "may be missing from the game" in sheet.refusal(rows, "--blank open")


def test_a_game_that_was_saved_in_two_parts_is_not_put_together_beside_one_of_them(sheet):
    (night,) = random_season(random.Random(2), 1, share_with_boxes=1)
    whole, parted = seasons.as_a_list([night])[:3], seasons.as_a_list([night])[:3]
    parted[2][1] += timedelta(1)
    sheet.imported(parted, "--solo")
    assert "delete 2 first" in sheet.refusal(whole, "--twins replace")


def test_a_workbook_of_150_worksheets_imports_in_two_commands(sheet, yacht):
    rng, worksheets, expected = random.Random(150), {}, []
    spellings = ["%d %m %Y", "%d%m%Y", "Soir %d %m %Y (2)"]
    for at, night in enumerate(random_season(rng, 148, 1)):
        night = night._replace(day=date(2017, 1, 1) + timedelta(9 * at), has_boxes=at % 10 != 3)
        is_dated = at % 7 != 0
        title = f"{night.day:{spellings[at % 3]}}" if is_dated else f"Feuil{at}"
        worksheets[title] = seasons.as_cards([night])[2:]
        if at % 20 == 3:
            worksheets[title] = [["Player", "Total"], *map(list, night.totals.items())]
        expected.append(night if is_dated else night._replace(day=date(2016, 1, 1)))
    upper = [[face, face * 2, face * 3] for face in range(1, 7)]
    generala = [["Escalera", 25, 20], ["Full", 30, 0], ["Poker", 0, 45], ["Generala", 0, 50]]
    worksheets["Generala"] = [["", "Ann", "Bob"], *upper, *generala, ["Total", 97, 178]]
    worksheets["Balut"] = [
        ["", "Ann", "Bob"],
        *([f"Row {it}", 16, 20] for it in "ABCDEFG"),
        ["Total", 112, 140],
    ]
    complaint = sheet.refusal(xlsx_bytes(**worksheets), "", "family.xlsx")
    assert len(complaint.splitlines()) <= 8
    assert [
        it for it in ("--undated", "--skip-refused", "yacht result") if it not in complaint
    ] == []
    said = yacht("import family.xlsx --undated 2016-01-01 --skip-refused").err
    assert '"Generala"' in said and '"Balut"' in said
    assert saved(yacht) == true(expected)
