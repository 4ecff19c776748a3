"""The unguessable tokens that stand in for accounts. They never come from the dice's secret or a seed."""

import secrets

from campaign.store.file import CampaignFile

PUBLIC, ORGANISER = "public", "organiser"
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
    """Give a holder a new token. Any earlier one stops working."""
    token = secrets.token_urlsafe(16)
    with file.writing() as db:
        db.table("links").delete_where("holder = ?", [holder])
        db.table("links").insert({"token": token, "holder": holder, "used": 0})
    return token


def is_used(file: CampaignFile, holder: str) -> bool:
    with file.reading() as db:
        return db.table("links").count_where("holder = ? and used", [holder]) > 0


def mark_used(file: CampaignFile, holder: str, *, used: bool = True) -> None:
    if is_used(file, holder) != used:
        with file.writing() as db:
            db.execute("update links set used = ? where holder = ?", [used, holder])
