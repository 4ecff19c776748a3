"""Maps, kept in the file as blobs named by hash and read only when a command needs the land."""

import hashlib

from campaign.store.file import CampaignFile
from hexmap.model import HexMap
from hexmap.refusal import Refusal


def map_hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


class Maps:
    def __init__(self, file: CampaignFile) -> None:
        self._file = file
        self._read: dict[str, HexMap] = {}

    def __call__(self, hash: str) -> HexMap:
        if hash not in self._read:
            from hexmap.formats.toml_map import loads

            with self._file.reading() as db:
                row = db.execute("select text from maps where hash = ?", [hash]).fetchone()
            if row is None:
                raise Refusal(f"{self._file.path} is damaged: its map is missing. Restore it from a backup.")
            self._read.setdefault(hash, loads(row[0], f"the map in {self._file.path}"))
        return self._read[hash]

    def add(self, hexmap: HexMap) -> str:
        from hexmap.formats.toml_map import dumps

        text = dumps(hexmap)
        with self._file.writing() as db:
            db.table("maps").insert({"hash": map_hash(text), "text": text}, ignore=True)
        return map_hash(text)
