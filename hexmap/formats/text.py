"""Bytes to text, for any file that a person saved."""

import re

from hexmap.refusal import Refusal

# Left to choose among every encoding that it knows, chardet misreads short files with a few accents.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "cp1252")
_NOT_TEXT = "This is not a text file that Hexmarch can read. Save it as plain text, in UTF-8."


def read_text(data: bytes) -> str:
    import chardet

    encoding = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)["encoding"]
    if encoding is None:
        raise Refusal(_NOT_TEXT)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        raise Refusal(_NOT_TEXT) from None


def unwrapped(text: str) -> str:
    """Without a second byte-order mark, or the lines that a chat puts round a pasted file. Line numbers are kept."""
    text = text.lstrip("\ufeff")
    return re.sub(r"(?m)^```\w*(?=\r*$)", "", text) if "```" in text else text
