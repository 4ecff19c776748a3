"""Checks a file against itself: SQLite's pages, the chain of entries, and the `current` table."""

from collections import defaultdict
from collections.abc import Iterator

from campaign.store.file import CampaignFile
from campaign.store.journal import HEAD, entry_hash
from campaign.store.maps import map_hash
from hexmap.background import Picture


def faults(file: CampaignFile) -> Iterator[str]:
    with file.reading() as db:
        if (verdict := db.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
            yield f"SQLite finds it damaged ({verdict})"
            return
        if any(map_hash(str(text)) != hash for hash, text in db.execute("select hash, text from maps")):
            yield "its map has been altered"
        pictures = db.execute("select hash, cast(jpeg as blob) from pictures")
        if any(Picture(jpeg or b"").hash != hash for hash, jpeg in pictures):
            yield "its map's picture has been altered"
        changes: dict[int, list[tuple[str, str | None]]] = defaultdict(list)
        lines: dict[int, list[str]] = defaultdict(list)
        for entry, id, body in db.execute("select entry, id, body from changes"):
            changes[entry].append((str(id), body))
        for entry, body in db.execute("select entry, body from lines order by number"):
            lines[entry].append(body)
        moved = "select entry from lines where json_valid(body) and json_extract(body, '$.turn') is not turn"
        yield from (f"a line of entry {entry} has been altered" for (entry,) in db.execute(moved))
        previous = ""
        folded: dict[str, str | None] = {}
        for *head, hash in db.execute(f"select {', '.join(HEAD)}, hash from entries order by number"):
            number = head[0]
            folded.update(changes[number])
            if head[-1] != previous:
                yield f"the entry before entry {number} is missing or altered"
            elif entry_hash(head, changes[number], lines[number]) != hash:
                yield f"entry {number} has been altered"
            del changes[number]
            lines.pop(number, None)
            previous = hash
        if strays := changes.keys() | lines.keys():
            yield f"entry {min(strays, key=str)} is missing"
        current = dict(db.execute("select id, body from current").fetchall())
        if differing := sorted(str(id) for id in current.keys() | folded.keys() if current.get(id) != folded.get(id)):
            yield f"the record {differing[0]} is not as the entries left it"
