"""The unguessable tokens that stand in for accounts. They never come from the dice's secret or a seed."""

import secrets
from collections.abc import Iterable

from campaign.store.codes import letters, new_code
from campaign.store.file import CampaignFile

PUBLIC, ORGANISER, JOIN = "public", "organiser", "join"
"""The holders that are not seats."""


def tokens(file: CampaignFile) -> dict[str, str]:
    """Each holder's token."""
    with file.reading() as db:
        return {row["holder"]: row["token"] for row in db.table("links").rows}


def holder_of(file: CampaignFile, token: str) -> str | None:
    with file.reading() as db:
        row = db.execute("select holder from links where token = ?", [token]).fetchone()
    return str(row[0]) if row else None


def issue(file: CampaignFile, holder: str) -> str:
    """Give a holder a new token and word code. Any earlier ones stop working."""
    token, code = secrets.token_urlsafe(16), None if holder in (PUBLIC, ORGANISER) else new_code()
    with file.writing() as db:
        revoke(file, holder)
        db.execute("insert into links (token, holder, used, code) values (?, ?, 0, ?)", [token, holder, code])
    return token


def revoke(file: CampaignFile, holder: str) -> None:
    """A seat's battle-sheet codes go too, since whoever had its link has seen them."""
    with file.writing() as db:
        db.execute("delete from links where holder = ?", [holder])
        db.execute("delete from sheet_links where seat = ?", [holder])


def codes(file: CampaignFile) -> dict[str, str]:
    """Each seat's word code, and the join link's."""
    with file.reading() as db:
        return dict(db.execute("select holder, code from links where code is not null").fetchall())


def token_for_code(file: CampaignFile, typed: str) -> str | None:
    with file.reading() as db:
        row = db.execute("select token from links where replace(code, ' ', '') = ?", [letters(typed)]).fetchone()
    return str(row[0]) if row else None


def claim(file: CampaignFile, holder: str, key: str) -> str:
    """Remember which sending of the join form made a link, for as long as that link lives. Returns its token."""
    with file.writing() as db:
        db.execute("update links set claim = ? where holder = ?", [key, holder])
        return tokens(file)[holder]


def claimed(file: CampaignFile, key: str) -> str | None:
    with file.reading() as db:
        row = db.execute("select token from links where claim = ?", [key]).fetchone()
    return str(row[0]) if row else None


def sheet_token(file: CampaignFile, battle: str, seat: str) -> str:
    """Made when it is first wanted, and the same on every later copy of the sheet."""
    asked = "select token from sheet_links where battle = ? and seat = ?", [battle, seat]
    with file.reading() as db:
        if row := db.execute(*asked).fetchone():
            return str(row[0])
    with file.writing() as db:
        row = db.execute(*asked).fetchone()
        token = str(row[0]) if row else secrets.token_urlsafe(16)
        if not row:
            db.execute("insert into sheet_links (token, battle, seat) values (?, ?, ?)", [token, battle, seat])
    return token


def sheet_of(file: CampaignFile, token: str) -> tuple[str, str] | None:
    """The battle and the seat that a token reports for."""
    with file.reading() as db:
        row = db.execute("select battle, seat from sheet_links where token = ?", [token]).fetchone()
    return (row[0], row[1]) if row else None


def revoke_sheets(file: CampaignFile, battles: Iterable[str]) -> None:
    with file.writing() as db:
        db.conn.executemany("delete from sheet_links where battle = ?", [(battle,) for battle in battles])


def is_used(file: CampaignFile, holder: str) -> bool:
    with file.reading() as db:
        return db.table("links").count_where("holder = ? and used", [holder]) > 0


def mark_used(file: CampaignFile, holder: str, *, used: bool = True) -> None:
    if is_used(file, holder) != used:
        with file.writing() as db:
            db.execute("update links set used = ? where holder = ?", [used, holder])
