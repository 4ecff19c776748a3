"""The referee's files, as a backup carries them."""

from campaign.store.file import CampaignFile


def names(file: CampaignFile) -> list[str]:
    with file.reading() as db:
        return [name for (name,) in db.execute("select name from battles order by name")]


def read(file: CampaignFile, name: str) -> bytes | None:
    with file.reading() as db:
        row = db.execute("select cast(file as blob) from battles where name = ?", [name]).fetchone()
    return row[0] or b"" if row else None


def write(file: CampaignFile, name: str, data: bytes) -> None:
    with file.writing() as db:
        db.execute("replace into battles (name, file) values (?, ?)", [name, data])
