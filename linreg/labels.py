"""When two spellings are the same label."""

import unicodedata


def label_key(label: object) -> str:
    """Equal for labels that differ only in spaces, letter case or Unicode form."""
    return "".join(unicodedata.normalize("NFKC", str(label)).casefold().split())
