from pathlib import Path

import pytest

from tests.cork_board import BOARD, unset


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_orders_are_read_from_a_file_as_windows_saves_it(hexmarch, club, encoding):
    Path("chat.txt").write_bytes("Ann\r\n• bet “3”\r\nready\r\n".encode(encoding))
    assert "saved none" in hexmarch("orders club chat.txt --check")
    assert hexmarch.json("status club")["seats"][0]["ready"] is False
    assert "Line 2  Ann  Bet · stake: 3" in hexmarch("orders club chat.txt")
    assert hexmarch.json("status club")["seats"][0]["ready"] is True


def test_a_bad_order_is_refused_by_its_line(hexmarch, club):
    Path("chat.txt").write_text("ready\nbet 9\n")
    result = hexmarch.result("orders club chat.txt --as bo")
    assert (result.exit_code, result.stdout, 'Line 2, "bet 9"' in result.stderr) == (1, "", True)
    assert "acted for" not in hexmarch("log club")


def test_a_campaign_can_start_with_only_a_join_link(hexmarch):
    hexmarch("new open --map meadow.toml --join 4")
    assert hexmarch.json("links open")["join"].startswith("/join/")
    assert "Joining" in hexmarch("status open")
    assert "at least two" in hexmarch.refused("advance open")


def test_cards_hold_each_code_and_slips_hold_none(hexmarch, club):
    hexmarch("cards club -o cards.html --public-url https://club.example/war")
    hexmarch("slips club -o slips.html")
    for code in hexmarch.json("links club")["codes"].values():
        assert [code in Path(name).read_text(encoding="utf-8") for name in ("cards.html", "slips.html")] == [
            True,
            False,
        ]
    assert "ends in .html" in hexmarch.refused("slips club -o club")


def test_a_deputy_gives_commands_in_public(hexmarch, club):
    assert "nobody's deputy" in hexmarch.refused("do club --as Ann --deputy Bo bet stake=1")
    hexmarch("do club --as Ann away by=Bo")
    hexmarch("do club --as Ann --deputy Bo bet stake=1")
    assert "Bo acted for Ann" in hexmarch("log club")


def test_a_cork_board_is_checked_and_then_entered(hexmarch):
    unset(Path("war"))
    Path("board.txt").write_text(BOARD)
    assert "Nothing was saved" in hexmarch("cork-board war board.txt --turn 7 --check")
    assert "Turn 7" in hexmarch("cork-board war board.txt --turn 7")
