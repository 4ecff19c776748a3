"""Talking to a service through apprise. Importing that is slow, so this module is loaded only where it is needed."""

import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import unquote_plus

from apprise import Apprise, AppriseAsset, NotifyBase, NotifyFormat, OverflowMode
from apprise.attachment.file import AttachFile

_MOST_PIECES = 4
_FILE_OPTIONS = {"template", "keyfile", "subfile", "pgppub", "pgpprv", "pgpkey"}
# With a picture, ntfy's text goes in the address, which a proxy may find too long.
_WILL_NOT_TAKE = ("400", "403", "413", "414", "415", "431")
_POST_PICTURES_APART = ("Discord", "Guilded", "Telegram")
_STATUS = re.compile(r"error=(\d{3})\b")

# Its warnings can quote a destination.
logging.getLogger("apprise").propagate = False


class Undelivered(Exception):
    """Says why, in words that hold nothing of the destination."""

    def __init__(self, why: str, status: str = "") -> None:
        super().__init__(why)
        self.status = status


def service_name(url: str) -> str | None:
    """None unless apprise can send there. Nothing is sent to find out."""
    service = _service(url)
    return None if service is None else str(service.service_name)


def takes_pictures(url: str) -> bool:
    service = _service(url)
    return service is not None and bool(service.attachment_support)


def deliver(url: str, title: str, text: str, picture: bytes | None = None) -> None:
    """Text beyond the service's limit goes in a few pieces, and what is beyond those is cut."""
    if picture and service_name(url) in _POST_PICTURES_APART:
        _notify(url, title, text)
        # To try again for the picture's sake would repeat the text.
        with suppress(Undelivered, OSError), _attached(picture) as attach:
            _notify(url, "", "", attach)
        return
    if picture:
        try:
            with suppress(OSError), _attached(picture) as attach:
                _notify(url, title, text, attach)
                return
        except Undelivered as failure:
            # A server may forbid files, and the gazette would then hold up every notice behind it.
            if failure.status not in _WILL_NOT_TAKE:
                raise
    _notify(url, title, text)


def _notify(url: str, title: str, text: str, attach: AttachFile | None = None) -> None:
    if (service := _service(url)) is None:
        raise Undelivered("This version of apprise cannot send there.")
    # An address can say that it is optional, and apprise would then report a failure as a success.
    service.overflow_mode, service.optional = OverflowMode.SPLIT, False
    if len(text) > (most := _MOST_PIECES * service.body_maxlen * 3 // 4) > 0:
        text = f"{text[:most].rstrip()}…"
    with Apprise(service).notify(text, title, body_format=NotifyFormat.TEXT, attach=attach) as result:
        if result:
            return
        status = _STATUS.search(" ".join(str(entry.message) for entry in result.logs()))
    if status:
        raise Undelivered(f"The service answered with error {status[1]}.", status[1])
    raise Undelivered("It could not be reached.")


@contextmanager
def _attached(picture: bytes) -> Iterator[AttachFile]:
    """Several plugins, such as Matrix's, open an attachment by its path, and one in memory has none."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        (path := Path(folder) / "board.png").write_bytes(picture)
        yield AttachFile(str(path), mimetype="image/png")  # type: ignore[no-untyped-call]


def _service(url: str) -> NotifyBase | None:
    """Some options name a file that apprise would read from this computer, which the desk's link has no right to."""
    # Unlike urllib, apprise also parts options at a semicolon.
    options = re.findall(r"[?&;]([^?&;=]*)", url)
    if any(unquote_plus(name).strip().lower() in _FILE_OPTIONS for name in options):
        return None
    asset = AppriseAsset(app_id="Hexmarch", app_desc="Hexmarch", image_url_mask="", image_url_logo="", async_mode=False)
    try:
        return Apprise.instantiate(url, asset)
    except (ValueError, TypeError, LookupError):
        return None
