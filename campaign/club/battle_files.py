"""Where the referee's files are kept: in a folder beside their campaign, or inside its backup until they are wanted."""

import tempfile
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from campaign.club.campaign import Campaign
from campaign.club.founding import SUFFIX
from campaign.store import battles
from campaign.store.drafts import whole_file
from campaign.store.file import CampaignFile
from campaign.store.troubles import Unavailable
from hexmap.refusal import Refusal


def folder_of(home: Path) -> Path:
    return Path(f"{home}.battles")


def locate(campaign: Campaign, name: str) -> Path:
    """Where a battle's file is, or would be. One that came with a backup is first put there."""
    path = folder_of(campaign.file.path) / f"{name}{SUFFIX}"
    if not path.exists() and (packed := battles.read(campaign.file, name)) is not None:
        # The campaign's write lock keeps a second phone from unpacking it over the first one's tap.
        with campaign.file.writing():
            if not path.exists():
                try:
                    path.parent.mkdir(exist_ok=True)
                except OSError as error:
                    raise Unavailable(f"{path.parent} cannot be made: {error.strerror}. Check its folder.") from error
                with whole_file(path, force=False) as draft:
                    draft.write_bytes(packed)
    return path


def pack(home: Path, backup: CampaignFile) -> list[str]:
    """Put a campaign's battles into its backup. Returns why any was left out: a damaged one must not stop the rest."""
    left_out = []
    for path in _beside(home):
        try:
            with closing(CampaignFile(path)) as battle:
                battle.copy_to(copy := backup.path.with_name(path.name))
        except Unavailable:
            raise
        except Refusal as refusal:
            left_out.append(f"A battle was left out of the backup. {refusal}")
        else:
            battles.write(backup, path.stem, copy.read_bytes())
    return left_out


def every(campaign: Campaign) -> Iterator[tuple[str, Path]]:
    """Each battle's name and file, without unpacking any. A packed one's copy lasts until the next is asked for."""
    beside = {path.stem: path for path in _beside(campaign.file.path)}
    yield from beside.items()
    for name in battles.names(campaign.file):
        if name not in beside:
            with tempfile.TemporaryDirectory() as folder:
                (copy := Path(folder) / "battle").write_bytes(battles.read(campaign.file, name) or b"")
                yield name, copy


def _beside(home: Path) -> list[Path]:
    return sorted(folder_of(home).glob(f"*{SUFFIX}"))
