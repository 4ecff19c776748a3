"""A pasted chat, without its timestamps and bullets: who speaks, and each order that they give."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from campaign.engine.fields import folded, tidy
from campaign.engine.records import Seat

_QUOTES = str.maketrans(dict.fromkeys("“”„‟«»", '"') | dict.fromkeys("‘’‚‛ʼ", "'"))
_DATE = r"(?:\d{1,4}[./-]\d{1,2}[./-]\d{2,4}|today|yesterday)"
_TIME = r"\d{1,2}:\d\d(?::\d\d)?(?: ?[ap]\.?m\b\.?)?"
_STAMP = rf"[\[(]?(?:{_DATE}(?:,? (?:at )?{_TIME})?|{_TIME}(?:,? {_DATE})?)[\])]?"
_STAMP_FIRST = re.compile(rf"{_STAMP}(?: [-–—])?(?: |$)", re.IGNORECASE)
_STAMP_LAST = re.compile(rf"(?:,| [-–—])? {_STAMP}$", re.IGNORECASE)
_BULLETS = re.compile(r"(?:[-*+–—>] ?|[•◦▪‣·●] ?|\d{1,2}[.)] )+")
_EDITED = re.compile(r" ?(?:\(edited\)|<this message was edited>)$", re.IGNORECASE)
_SENDER = re.compile(r"<([^>]{1,200})> ?(.*)|([^:]{1,200}):(?: (.*))?")
_ORDERS = re.compile(r'(?:"[^"]*"|[^;])+')


class Said(NamedTuple):
    """A line's heading, or one of its orders."""

    number: int
    text: str
    heading: bool = False
    seat: str = ""
    """Whom a heading names; empty for a sender who is no seat."""


def plain(text: str) -> str:
    """Without what phones add: curly quotes, odd spaces, and unseen marks of direction."""
    seen = "".join(letter for letter in text if unicodedata.category(letter) != "Cf")
    return tidy(unicodedata.normalize("NFKC", seen.translate(_QUOTES)))


def unwrapped(lines: Sequence[str], seats: Sequence[Seat]) -> Iterator[Said]:
    names = {folded(plain(seat.name)): seat.id for seat in seats}
    for number, line in enumerate(lines, start=1):
        text = _EDITED.sub("", plain(line))
        if (stamp := _STAMP_FIRST.match(text)) and not _heading(text, names):
            text = text[stamp.end() :]
            if not _heading(text, names) and (sender := _SENDER.fullmatch(text)):
                name, text = sender[1] or sender[3], sender[2] or sender[4] or ""
                # Someone may post under another name, and begin with their seat's.
                if not _heading(text, names):
                    yield Said(number, name, heading=True)
        if heading := _heading(text, names) or _heading(_unbulleted(text), names):
            name, seat, text = heading
            yield Said(number, name, heading=True, seat=seat)
        if not (text := _unbulleted(text)).startswith(("#", "//")):
            orders = (order.strip() for order in _ORDERS.findall(text))
            yield from (Said(number, order) for order in orders if any(map(str.isalnum, order)))


def _unbulleted(text: str) -> str:
    bullets = _BULLETS.match(text)
    return text[bullets.end() :] if bullets else text


def _heading(text: str, names: dict[str, str]) -> tuple[str, str, str] | None:
    """The seat that a line begins with: as written, its id, and the rest. A name may itself hold a colon."""
    splits = [(text, ""), (_STAMP_LAST.sub("", text), "")]
    splits += [(text[: mark.start()], text[mark.end() :]) for mark in re.finditer(r"[:>]\**", text[:250])][::-1]
    for name, rest in splits:
        if seat := names.get(folded(name)) or names.get(folded(name.strip("*_@<#\"' "))):
            return name, seat, rest.strip()
    return None
