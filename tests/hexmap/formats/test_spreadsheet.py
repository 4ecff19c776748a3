import pytest

from hexmap.hexes import Grid
from hexmap.refusal import Refusal
from tests.map_files import CSV, draft, rows, sheet_xml, xlsx, zipped

CELLS = [line.split(",") for line in CSV.splitlines()]
ROWS = [[word or "." for word in row] for row in CELLS]
SAVED = {
    "plain": CSV,
    "semicolons": CSV.replace(",", ";"),
    "tabs in UTF-16": CSV.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
    "byte-order mark": CSV.encode("utf-8-sig"),
    "sep line": "sep=;\n" + CSV.replace(",", ";"),
    "quoted": "".join(",".join(f'"{word}"' for word in row) + "\n" for row in CELLS),
    "stray spaces": CSV.replace(",", " ,\u00a0 "),
    "outer empty rows": f"\n,,\n{CSV},,\n\n",
    "empty first column": "".join(f",{line}\n" for line in CSV.splitlines()),
    "title": f"Wenn,,\n{CSV}",
    "title in Windows-1252": f"Vallée de Wenn, été\n{CSV.replace(',', ';')}".encode("cp1252"),
    "title that is a terrain": f"Badlands\n\n{CSV}",
    "title that looks like a Text Mapper hex": f"2024 campaign\n{CSV}",
    "two titles and a note": f"Our map, second draft\nDrawn by:,Ann\n,,\n{CSV}\nNot to scale\n",
    "pasted from a chat": f"```csv\n{CSV}```\n",
    "double spaced": CSV.replace("\n", "\n\n"),
    "doubled carriage returns": CSV.replace("\n", "\r\r\n"),
    "headings": ",A,B,C\n" + "".join(f"{row},{line}\n" for row, line in enumerate(CSV.splitlines(), 1)),
    "workbook": xlsx(Sheet1=sheet_xml([["The Vale of Wenn"], [], *CELLS], top=3, left=2)),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_grid_is_the_same_however_it_was_saved(way):
    assert rows(draft(SAVED[way], "vale.csv").sources) == ROWS


def test_a_skipped_title_is_reported():
    assert '"Wenn"' in draft(SAVED["title"]).left_out[0]


def test_the_layout_is_the_readers_choice():
    assert (draft(CSV).grid, draft(CSV).takes_grid) == (Grid("flat", "even"), True)
    assert draft(CSV, grid=Grid("pointy", "odd")).grid == Grid("pointy", "odd")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (",lava,\nsea,sea,sea\n", [[".", "lava", "."], ["sea"] * 3]),
        ("ice,lava\nash,mud\n", [["ice", "lava"], ["ash", "mud"]]),
        ("1,2,3\n4,5,6\n", [["1", "2", "3"], ["4", "5", "6"]]),
        ("A,B\nB,A\n", [["A", "B"], ["B", "A"]]),
        ("sea\nlava\n", [["sea"], ["lava"]]),
        ("sea,sea\n,\nsea,sea\nsea,.\n", [["sea", "sea"], [".", "."], ["sea", "sea"], ["sea", "."]]),
        ("Hill,Wood,Sea\n" * 3, [["Hill", "Wood", "Sea"]] * 3),
    ],
    ids=["an island's tip", "no known word", "numbers", "letters", "one column", "a gap", "words as short as codes"],
)
def test_hexes_are_not_mistaken_for_anything_else(text, expected):
    assert rows(draft(text, "vale.csv").sources) == expected


def test_a_workbooks_whole_numbers_have_no_decimal_point():
    assert rows(draft(xlsx(Sheet1=sheet_xml([[7, 12], [7, 2.5]]))).sources) == [["7", "12"], ["7", "2.5"]]


def test_a_sheet_named_map_is_preferred_whatever_the_others_hold():
    found = draft(xlsx(Ledger=sheet_xml([["gold"]]) + sheet_xml([[5]], top=90_000), Map=sheet_xml(CELLS)))
    assert rows(found.sources) == ROWS
    assert '"Ledger"' in found.left_out[-1]


@pytest.mark.parametrize(
    ("file", "says"),
    [
        (CSV[:-16], "line 3: The last row stops after 2 of 3"),
        ('sea,sea\n"sea,sea\nsea,sea\n', "line 2: A cell's quotes do not close"),
        ('"sea","sea"\n"sea","se', "line 2: A cell's quotes do not close"),
        (",,\n,,\n", "no hexes"),
        (f"{CSV}\nterrain,cost,support,colour\nsnow,free,1,#fff\n", '"snow" is not described'),
        (zipped({"vale.csv": CSV}), "not an .xlsx"),
        (b"\xd0\xcf\x11\xe0" + bytes(99), "Save it as .xlsx"),
    ],
    ids=["cut", "open quote", "cut in quotes", "empty", "own terrain", "zip", "xls"],
)
def test_a_refusal_names_the_cause(file, says):
    with pytest.raises(Refusal, match=says):
        draft(file, "vale.csv")
