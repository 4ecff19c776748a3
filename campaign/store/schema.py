"""The file's tables, its format number, and the way from each older format to the next."""

from collections.abc import Callable

from sqlite_utils import Database

APPLICATION_ID = int.from_bytes(b"HXMR")
FORMAT = 1
MIGRATIONS: dict[int, Callable[[Database], None]] = {}
"""By the format that each starts from. Every one needs a file of that format in `tests/saves/`."""


def create_tables(db: Database) -> None:
    db.table("meta").create({"name": str, "value": str}, pk="name")
    db.table("maps").create({"hash": str, "text": str}, pk="hash")
    db.table("entries").create(
        {
            "number": int, "command": int, "seat": str, "organiser": int, "calls": str, "turn": int, "moment": str,
            "public": int, "undoes": int, "previous": str, "hash": str,
        },
        pk="number",
    )  # fmt: skip
    db.table("changes").create({"entry": int, "id": str, "body": str}, pk=("entry", "id"))
    db.table("lines").create({"number": int, "entry": int, "turn": int, "body": str}, pk="number")
    db.table("current").create({"id": str, "body": str}, pk="id")
    db.table("entries").create_index(["command"])
    db.table("entries").create_index(["undoes"])
    db.table("changes").create_index(["id", "entry"])
    db.table("lines").create_index(["entry"])
    db.table("lines").create_index(["turn"])
    # These lie beside the entries and are never undone: otherwise an undo would revive a revoked link.
    db.table("links").create({"token": str, "holder": str, "used": int, "code": str, "claim": str}, pk="token")
    db.table("sheet_links").create({"token": str, "battle": str, "seat": str}, pk="token")
    db.table("repeats").create({"key": str, "command": int}, pk="key")
    db.table("destinations").create(
        {
            "number": int, "seat": str, "service": str, "url": str, "failures": int, "retry": float, "claimed": float,
            "outcome": str,
        },
        pk="number",
    )  # fmt: skip
    db.table("outbox").create(
        {"destination": int, "topic": str, "text": str, "gazette": int, "queued": float}, pk=("destination", "topic")
    )
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    db.execute(f"PRAGMA user_version = {FORMAT}")
