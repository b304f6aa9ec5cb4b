"""From bytes to UTF-8, and the question to ask when they were not Unicode."""

import codecs
import re
import sys
import unicodedata
from itertools import chain, pairwise

import chardet
import numpy as np
import pandas as pd
import pyarrow as pa

from linreg.errors import InputError
from linreg.reading.cells import matches
from linreg.reading.formats.loading import Content
from linreg.reading.receipt import Receipt, quoted
from linreg.wording import listed

# UTF-8, UTF-16 and cp1252 in their several forms; more candidates make chardet misread Western files.
_DETECTED = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
LEGACY_ENCODINGS = {
    "cp1252": "Western",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp932": "Japanese",
    "gb18030": "Simplified Chinese",
    "cp950": "Traditional Chinese",
    "cp949": "Korean",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1257": "Baltic",
    "cp874": "Thai",
    "euc-jp": "Japanese, Unix",
    "iso8859-2": "Central European, Unix",
    "koi8-r": "Cyrillic, Unix",
    "cp866": "Cyrillic, DOS",
    "mac-roman": "Western, Mac",
    "cp850": "Western, DOS",
}
# Whatever may be a letter in another encoding: all but the usual signs, and those too inside a word.
_LETTER = (
    "[^\0-~\xa0°ºª€£¥¢µ²³±½¼¾×÷‰·•–—‘’“”«»´…©®™§]|[a-z][¢-¾‰•™][a-z]|[£¥][a-z]|[b-df-lo-su-z]³|[¢-¯·-¾][¢-¾]"
)
_UNTYPED = r"[\x80-\x9f\u2000-\u200f\u2200-\u25ff\ue000-\uf8ff]|\w[¡-¯¶-¸»-¿‚„†‡‰‹›]\w|[A-Z][À-Þ][a-z]"
_WORDS_SEEN = 50
_NOT_TABLES = {
    "JSON": rb"""\s*(\{\s*(["'][^\n]*?["']\s*:|\})|\[\s*([\[{]\s*[-"'\d\[\]{}n]|\]\s*\Z)"""
    rb"""|\[\s*("[^"\n]*"|[-\d.e]+|null)\s*(,[^\])\n]*+(\n|\Z|\]\s*(\n|\Z))|\]\s*\Z))""",
    "HTML": rb"(?i)\s*(<!--.*?-->\s*)?<(!doctype html|html|head|body|meta|table|div|style)[\s>]",
    "a tar archive": rb"(?s).{257}ustar",
    "XML": rb"\s*<\?xml|\s*<\w+[^<>\n]*>\s*<\w",
}


def detect_encoding(data: Content) -> str:
    # Past its start, plain ASCII tells nothing more. With any smaller cap, chardet copies the bytes twice.
    telling = data[: 2**16] if np.frombuffer(data, np.uint8).max() < 128 else bytes(data)
    found = chardet.detect(telling, max_bytes=sys.maxsize, include_encodings=_DETECTED, compat_names=False)
    if found["encoding"] is None:
        kind = found["mime_type"] or ""
        what = "an image" if kind.startswith("image/") else "binary data"
        raise InputError(
            f"The file holds {what} ({kind}), not a table, whatever its name says. "
            "Choose a CSV or Excel file or, if this is text, choose its encoding."
        )
    return found["encoding"]


def as_utf8(data: Content, encoding: str, errors: str) -> Content:
    try:
        if codecs.lookup(encoding).name == "utf-8":
            # Checked where it lies: decoding would copy a large file twice.
            ends = pa.py_buffer(np.array([0, len(data)], np.int32))
            pa.StringArray.from_buffers(1, ends, pa.py_buffer(data)).validate(full=True)
        elif encoding != "ascii" or errors == "strict":  # What was found to be ASCII is UTF-8 already.
            data = str(data, encoding, errors).encode()
    except LookupError as error:
        raise InputError(f"“{encoding}” is not an encoding. Try utf-8, utf-16 or cp1252.") from error
    except ValueError as error:
        raise InputError(
            f"The file is not valid {encoding} text. Choose another encoding, or save it as CSV UTF-8."
        ) from error
    return data[3:] if data[:3] == codecs.BOM_UTF8 else data


def check_is_table(text: Content) -> None:
    for name, start in _NOT_TABLES.items():
        if re.match(start, text[:4096]):
            raise InputError(
                f"The file holds {name}, which is not read. "
                "Save the table as CSV or .xlsx, or paste its cells."
            )


def doubt_encoding(data: Content, frame: pd.DataFrame, receipt: Receipt) -> None:
    """For a file that was taken for cp1252: show some of its names or labels in each likely encoding."""
    affected = {str(name): texts for name, values in frame.items() if (texts := _accented(str(name), values))}
    if not affected:
        return
    texts = [*(name for name in affected if re.search(_LETTER, name)), *chain(*affected.values())]
    words = _telling_words(data, texts[:_WORDS_SEEN])
    taken = _shown(words, "cp1252")
    spellings: dict[str, tuple[str, bool]] = {}
    for encoding in LEGACY_ENCODINGS:
        try:
            read = [word.decode(encoding) for word in words]
        except UnicodeDecodeError:
            continue
        if (spelling := _shown(words, encoding)) != taken:
            spellings.setdefault(spelling, (encoding, all(map(_is_word, read))))
    likely = [spelling for spelling, (_, is_likely) in spellings.items() if is_likely] or list(spellings)[:2]
    text = (
        f"The file is not Unicode, so its letters are a guess. {quoted(taken)} could be "
        f"{listed(map(quoted, likely), len(likely), 'or')}."
    )
    for spelling in likely:
        encoding = spellings[spelling][0]
        receipt.doubt(
            text, f"{spelling} ({LEGACY_ENCODINGS[encoding]})", "encoding", encoding, list(affected)
        )


def _accented(name: str, values: pd.Series) -> list[str]:
    texts = [name] if re.search(_LETTER, name) else []
    if isinstance(values.dtype, pd.CategoricalDtype):
        labels = values.cat.categories
        texts += list(labels[matches(pa.array(labels.array, pa.string()), _LETTER)][:_WORDS_SEEN])
    return texts


def _telling_words(data: Content, texts: list[str]) -> list[bytes]:
    """The file's own bytes for the words that each bring a new letter."""
    words: list[bytes] = []
    letters: set[str] = set()
    for word in " ".join(texts).split():
        if len(words) < 8 and not letters.issuperset(found := re.findall(_LETTER, word)):
            parts = (re.escape(part.encode("cp1252", "ignore")) for part in word[:200].split("\ufffd"))
            # Bytes that cp1252 lacks or takes for a space may be part of the word.
            if match := re.search(rb"[\x81\x8d\x8f\x90\x9d]".join(parts) + rb"(?:\xa0[\x80-\xff]*)?", data):
                words.append(match[0])
                letters.update(found)
    return words


def _shown(words: list[bytes], encoding: str) -> str:
    return ", ".join(word.decode(encoding, "replace")[:20] for word in words[:2])


def _is_word(text: str) -> bool:
    """With no signs that no one types, no two alphabets side by side, and no capital in an odd place."""
    for left, right in pairwise(text):
        if left.isalpha() and right.isalpha() and not (left + right).isascii():
            scripts = {unicodedata.name(letter, "?").split()[0] for letter in (left, right)}
            lower_case_beside_other = len(scripts) > 1 and (left.islower() or right.islower())
            if lower_case_beside_other or (left.islower() and right.isupper()):
                return False
    return not re.search(_UNTYPED, text)
