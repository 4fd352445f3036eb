"""Names in a file that is not Unicode. The lists of names are made up."""

import pytest

from scorekeeper import languages
from scorekeeper.languages.files import read_language
from scorekeeper.notation.code_pages import code_page, looks_misread
from scorekeeper.notation.text_files import decode
from tests.spreadsheets.sheets import as_card, changed, csv_text

WESTERN = [
    "Muñoz",
    "Åsa",
    "Zoë",
    "José",
    "Renée",
    "Søren",
    "Björn",
    "François",
    "Jürgen",
    "Chloé",
    "Noël",
    "Éloïse",
    "Inês",
    "João",
    "Gonçalo",
    "Íñigo",
    "Ángel",
    "Óscar",
    "Úrsula",
    "Ægir",
    "Þóra",
    "Guðrún",
    "Øystein",
    "Åke",
    "Örjan",
    "Märta",
    "Päivi",
    "Väinö",
    "Jörg",
    "Weiß",
    "Käthe",
    "Günther",
    "Anaïs",
    "Maëlle",
    "Benoît",
    "Jérôme",
    "Cécile",
    "Agnès",
    "Hélène",
    "Loïc",
    "Gaëtan",
    "Émile",
    "Édith",
    "Léa",
    "Océane",
    "Raphaël",
    "Thérèse",
    "Niccolò",
    "Nicolò",
    "Mosè",
    "Gesù",
    "Begoña",
    "Iñaki",
    "Jesús",
    "María",
    "Raúl",
    "Sofía",
    "Andrés",
    "Belén",
    "Joaquín",
    "Nuño",
    "Conceição",
    "Simão",
    "Estêvão",
    "Antônio",
    "Vânia",
    "Flávia",
    "Mónica",
    "Lúcia",
    "Caetãno",
    "Seán",
    "Siobhán",
    "Róisín",
    "Pádraig",
    "Éamon",
    "Ciarán",
    "Bjørn",
    "Håkon",
    "Kåre",
    "Mærta",
    "Sølvi",
    "Jørgen",
    "Ståle",
    "Göran",
    "Åslög",
    "Sören",
    "Yrjö",
    "Äijä",
    "Määttä",
    "Šárka",
    "Žofie",
    "Cœur",
    "Daniël",
    "Adriën",
    "Ýr",
    "Ása",
    "Sæþór",
    "O’Brien",
    "Mª",
    "Zoé",
    "Müller",
    "Çelik",
    "Èlia",
    "Lluís",
]
OTHERS = {
    "pl": ("cp1250", ["Michał", "Łucja", "Paweł", "Bożena", "Małgorzata", "Stanisław"]),
    "ja": ("cp932", ["太郎", "さくら", "アキラ", "山田", "恵子", "健"]),
    "ko": ("cp949", ["민수", "지영", "김철수", "서연"]),
    "zh": ("gbk", ["张伟", "王芳", "李娜", "小明"]),
    "zh-Hant": ("big5", ["志明", "淑芬", "陳怡君"]),
    "ru_RU.UTF-8": ("cp1251", ["Иван", "Оля", "Пётр", "Ян"]),
    "tr_TR.UTF-8": ("cp1254", ["Ayşe", "Çağla", "İsmail", "Işıl", "Gül"]),
}


def sheet_with(name, encoding, games=1):
    return (csv_text(changed(as_card(), B1=name)) * games).encode(encoding)


@pytest.fixture
def speaking(monkeypatch):
    def choose(code):
        for setting in ("LC_ALL", "LC_MESSAGES"):
            monkeypatch.delenv(setting, raising=False)
        monkeypatch.setenv("LANG", code if "_" in code else "C")
        monkeypatch.setattr("sys.platform", "linux")
        monkeypatch.setattr(languages, "_chosen", None if "_" in code else read_language(code))

    return choose


@pytest.mark.parametrize("games", [1, 20])
@pytest.mark.parametrize("code", ["en_GB.UTF-8", *OTHERS])
def test_every_name_comes_out_right_in_its_own_language(speaking, code, games):
    encoding, names = OTHERS.get(code, ("cp1252", WESTERN))
    speaking(code)
    assert len(WESTERN) >= 100
    texts = {name: decode(sheet_with(name, encoding, games), "file").text for name in names}
    assert [
        name for name in names if name not in texts[name] or looks_misread(name, code_page())
    ] == []


@pytest.mark.parametrize("code", [code for code in OTHERS if not code.startswith("tr")])
def test_under_another_language_a_name_is_refused_and_not_saved_as_symbols(sheet, code):
    encoding, names = OTHERS[code]
    for name in names:
        complaint = sheet.refusal(
            sheet_with(name, encoding), "--rules classic --language en --skip-refused"
        )
        assert "--encoding" in complaint, name


@pytest.mark.parametrize("code", ["ja", "ko", "zh"])
def test_nor_is_a_western_name_saved_as_half_of_another_script(sheet, code):
    options = f"--rules classic --language {code}"
    assert "--encoding" in sheet.refusal(sheet_with("Muñoz", "cp1252"), options)


@pytest.mark.parametrize(
    ("name", "encoding", "code"),
    [
        ("太郎", "cp932", "zh"),
        ("太郎", "cp932", "ko"),
        ("小明", "gbk", "ko"),
        ("ZoÃ«", "utf-8", "en"),
    ],
)
def test_nor_as_characters_that_no_name_has(sheet, name, encoding, code):
    options = f"--rules classic --language {code}"
    assert "looks misread" in sheet.refusal(sheet_with(name, encoding), options)


def test_the_confirmation_names_the_code_page(sheet, yacht):
    said = yacht(f"import {sheet.save(sheet_with('Łucja', 'cp1250'))} --language pl").words
    assert "Łucja" in said and "read as Windows-1250 (cp1250)" in said
