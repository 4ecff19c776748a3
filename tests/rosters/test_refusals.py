"""Whatever the bytes, there is a roster or one message."""

import json
import random
import re
import struct

import pytest

from campaign.rosters import parse_lines, read_roster, write_lines
from hexmap.refusal import Refusal
from tests.rosters.samples import FILES, zipped


def claiming(size):
    data = bytearray(zipped({"a.ros": "<roster/>"}))
    struct.pack_into("<I", data, data.index(b"PK\x01\x02") + 24, size)
    return bytes(data)


BAD = {
    "limit of 20 MB": lambda: b" " * (20 * 1024 * 1024 + 1),
    "limit of 200 MB": lambda: claiming(201 * 1024 * 1024),
    "entities": lambda: b'<!DOCTYPE roster [<!ENTITY a "aaaa">]><roster name="&a;"/>',
    "nested deeper": lambda: b"<roster>" + b"<forces><force>" * 5000,
    "limit of 64 levels": lambda: b'{"forces":[' * 100 + b"]}" * 100,
    "deeper than the limit": lambda: b'{"forces":[' * 5000 + b"]}" * 5000,
    "limit of 3000 lines": lambda: b"Pikemen, 5\n" * 4000,
    "over 1000 units": lambda: json.dumps({"core": [{"points": 1}] * 1001}).encode(),
    "holds 2 files": lambda: zipped({"a.ros": "x", "b.ros": "y"}),
    '"catalogue" XML': lambda: b"<catalogue/>",
    "not one army's list": lambda: b'{"layout": "odd-r"}',
    '"points" of "Eels" is not a number': lambda: b'{"core": [{"name_en": "Eels", "points": "NaN"}]}',
    "no units": lambda: b"<roster/>",
    "a PDF": lambda: b"%PDF-1.7",
    "quotes do not close": lambda: b'Reeve,100\n"Pikemen, shi',
}


@pytest.mark.parametrize("why", BAD)
def test_a_refusal_names_the_file_and_the_cause(why):
    with pytest.raises(Refusal, match=f"^mine.*{why}"):
        read_roster(BAD[why](), "mine")


@pytest.mark.parametrize("kind", ["ros", "rosz", "json", "owb", "xlsx"])
def test_a_truncated_file_is_refused(kind):
    for end in range(0, len(FILES[kind]), len(FILES[kind]) // 25):
        with pytest.raises(Refusal):
            read_roster(FILES[kind][:end], "mine")


@pytest.mark.parametrize("kind", FILES)
def test_a_mutated_file_gives_a_roster_or_a_refusal(kind):
    rng, refused = random.Random(kind), 0
    odd = (
        b"null",
        b"[]",
        b"{}",
        b"[1]",
        b"true",
        b"1e999",
        b"9" * 400,
        b"-1",
        b'"',
        b'""',
        b"\0",
        b"\r",
        b"\xff",
        b",",
    )
    for _ in range(150):
        data = FILES[kind]
        for _ in range(rng.randint(1, 3)):
            start, end = rng.choice([found.span() for found in re.finditer(rb'"[^"]*"|\w+|.', data)])
            data = data[:start] + rng.choice((*odd, b"", rng.randbytes(end - start))) + data[end:]
        try:
            roster = read_roster(data, "mine")
        except Refusal as refusal:
            assert "\n" not in str(refusal)
            refused += 1
        else:
            assert parse_lines(write_lines(roster)).units == roster.units
    assert 0 < refused < 150


def test_a_builders_file_is_read_inside_a_chats_fence_and_refused_under_a_comment():
    army = json.dumps({"name": "Levy", "core": [{"name_en": "Pikemen", "points": 9, "strength": 20}]}, indent=1)
    assert read_roster(f"```json\r\n{army}\r\n```\r\n".encode(), "levy.txt").units == (("Pikemen", 180, "core"),)
    with pytest.raises(Refusal, match="a file's code"):
        read_roster(f"// my list\n{army}".encode(), "levy.txt")


def test_lines_that_seem_to_begin_with_the_category_are_refused_until_they_have_headings():
    lines = ["hero, 115, Zoë", "core, 210, Pikemen"]
    with pytest.raises(Refusal, match=r"Line 1.*Category, Points, Name"):
        parse_lines(lines)
    assert parse_lines(["Category, Points, Name", *lines]).units[0] == ("Zoë", 115, "hero")
    as_typed = parse_lines(["Name, Points, Category", *lines])
    assert parse_lines(write_lines(as_typed)) == as_typed
