import pytest

from hexmap.hexes import Grid
from hexmap.refusal import Refusal
from tests.map_files import WESNOTH, draft, rows


@pytest.mark.parametrize("header", ["", "border_size=1\nusage=map\n\n"])
def test_the_ring_and_places_off_the_board_are_dropped(header):
    found = draft(header + WESNOTH)
    assert rows(found.sources) == [["Kh", "Gs^Fp", "Gg^Vh"], ["Hh^Fp", "Ww^Bw|", "."], ["Ww", "Aa", "Ke"]]
    assert (found.columns, found.rows, found.grid) == (3, 3, Grid("flat", "even"))


def test_a_map_that_says_it_has_no_ring_keeps_its_edge():
    assert rows(draft("border_size=0\nusage=map\n\nGg, Hh\nWw, Mm\n").sources) == [["Gg", "Hh"], ["Ww", "Mm"]]


def test_an_overlay_changes_flat_ground_and_snow_is_asked_about():
    assert rows(draft(WESNOTH).assigned()) == [
        ["plains", "woods", "plains"],
        ["hills", "plains", "."],
        ["water", None, "plains"],
    ]


def test_starts_come_in_the_order_of_their_sides_with_villages_and_named_places():
    assert [(hex.label(), kind, name) for hex, kind, name in draft(WESNOTH).sites] == [
        ("0303", "start", ""),
        ("0101", "start", ""),
        ("0301", "village", ""),
        ("0103", "label", "ford"),
    ]


@pytest.mark.parametrize(
    ("text", "says"),
    [(WESNOTH[:-12], "line 5: This row is 4 wide"), (WESNOTH.replace("Aa", "snowfield"), 'line 4: "snowfield"')],
    ids=["cut", "no code"],
)
def test_a_refusal_names_the_line(text, says):
    with pytest.raises(Refusal, match=says):
        draft(text, "pass.map")
