import pytest

from campaign.engine.tables import Tables
from hexmap.refusal import Refusal
from tests.table import DESK, dump, end_turn, give
from tests.wager import BOOK, coins, tables


def origins(campaign):
    listings = BOOK.listings(campaign.view().one(Tables, "tables"))
    return {cell.path: cell.origin for listing in listings for cell in listing.cells}


def test_a_change_is_announced_and_holds_from_now_on(wager):
    end_turn(wager)
    told = give(wager, DESK, "table", path="Purse.Income", value="100")
    end_turn(wager)
    assert told == ["The organiser changes purse.income from 1 to 100."]
    assert [coins(wager.view("s1", turn), "s1") for turn in (1, 2)] == [11, 111]
    assert tables(wager.view(turn=1)).purse.income == 1


def test_a_table_can_be_changed_at_the_start(start_wager):
    assert coins(start_wager(tables={"purse.start": "77"}).state(), "s1") == 77


def test_each_value_says_where_it_came_from(wager):
    assert (origins(wager)["purse.start"], origins(wager)["purse.income"]) == ("rulebook", "default")
    give(wager, DESK, "table", path="purse.start", value="3")
    assert origins(wager)["purse.start"] == "house"
    give(wager, DESK, "table", path="purse.start", value="10")
    assert origins(wager)["purse.start"] == "rulebook"


def test_a_new_row_makes_a_new_faction(wager):
    give(wager, DESK, "table", path="faction.Sea Elves.bonus", value="2")
    give(wager, DESK, "add-seat", name="Di", faction="SEA ELVES")
    assert coins(wager.state(), "s4") == 12


@pytest.mark.parametrize(("text", "value"), [("yes", True), ("ON", True), ("1", True), ("no", False)])
def test_a_switch_takes_the_usual_words(wager, text, value):
    give(wager, DESK, "table", path="purse.taxed", value=text)
    assert tables(wager.view()).purse.taxed is value


def test_a_value_that_is_newer_than_the_campaign_is_taken_as_shipped():
    assert BOOK.typed(Tables(values={"purse.start": 4})).purse.income == 1


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        ("purse.income", "-1", "a whole number of at least 0. It stays 1"),
        ("purse.income", "lots", "a whole number"),
        ("purse.income", "", "a whole number"),
        ("purse.taxed", "maybe", "yes or no"),
        ("purse.nothing", "1", "Choose purse.start, purse.income or purse.taxed"),
        ("wallet.start", "1", "Choose purse or faction"),
        ("faction..bonus", "1", "has no value"),
        ("faction.a.b.bonus", "1", "has no value"),
        (".", "1", "no table"),
    ],
)
def test_a_bad_value_or_path_is_refused_with_what_would_do(wager, path, value, message):
    before = dump(wager)
    with pytest.raises(Refusal, match=message):
        give(wager, DESK, "table", path=path, value=value)
    assert dump(wager) == before
