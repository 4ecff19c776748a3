"""People's text as it is matched, kept and quoted back."""

import unicodedata


def folded(text: str) -> str:
    """A name as it is matched: in any letter case, however its accents and spaces were typed."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def tidy(text: str) -> str:
    """One line of someone's text, without control characters or the stray halves of badly decoded ones."""
    kept = (" " if unicodedata.category(letter) in ("Cc", "Cs") else letter for letter in text)
    return " ".join(unicodedata.normalize("NFC", "".join(kept)).split())


def quoted(text: str) -> str:
    return f'"{tidy(text[:60])}"'
