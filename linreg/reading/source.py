"""From a path, bytes or an open file to UTF-8."""

import codecs
import os
import sys
from pathlib import Path
from typing import IO

import chardet
import numpy as np
import pyarrow as pa

from linreg.errors import InputError
from linreg.reading.limits import MAX_BYTES, check_size

Source = str | os.PathLike[str] | bytes | bytearray | memoryview | IO[bytes]

# UTF-8, UTF-16 and cp1252 in their several forms; more candidates make chardet misread Western files.
# Naming ASCII, the plainest UTF-8, halves its time on a large file.
ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")


def load(source: Source) -> bytes:
    try:
        if isinstance(source, str | os.PathLike):
            check_size(Path(source).stat().st_size)
            with Path(source).open("rb") as file:
                data = file.read(MAX_BYTES + 1)
        elif isinstance(source, bytes | bytearray | memoryview):
            data = source  # type: ignore[assignment]
        else:
            if source.seekable():
                check_size(source.seek(0, os.SEEK_END))
                source.seek(0)
            data = source.read(MAX_BYTES + 1)
        check_size(len(data))
        return bytes(data)
    except InputError:
        raise
    except (OSError, ValueError) as error:
        raise InputError(f"The file can't be opened ({error}). Check its name and folder.") from error
    except (AttributeError, TypeError) as error:
        raise InputError("Give a path, bytes, or a file opened in binary mode.") from error


def detect_encoding(data: bytes) -> str:
    # With any smaller cap, even the length itself, chardet copies the bytes twice.
    found = chardet.detect(data, max_bytes=sys.maxsize, include_encodings=ENCODINGS, compat_names=False)
    if found["encoding"] is None:
        kind = found["mime_type"] or ""
        what = "an image" if kind.startswith("image/") else "binary data"
        raise InputError(
            f"The file holds {what} ({kind}), not a table, whatever its name says. "
            "Choose a CSV or Excel file or, if this is text, choose its encoding."
        )
    return "utf-8" if found["encoding"] == "ascii" else found["encoding"]


def as_utf8(data: bytes, encoding: str) -> bytes:
    try:
        if codecs.lookup(encoding).name == "utf-8":
            # Checked where it lies: decoding would copy a large file twice.
            ends = pa.py_buffer(np.array([0, len(data)], np.int32))
            pa.StringArray.from_buffers(1, ends, pa.py_buffer(data)).validate(full=True)
        else:
            data = data.decode(encoding).encode()
    except LookupError as error:
        raise InputError(f"“{encoding}” is not an encoding. Try utf-8, utf-16 or cp1252.") from error
    except ValueError as error:
        raise InputError(
            f"The file is not valid {encoding} text. Choose another encoding, or save it as CSV UTF-8."
        ) from error
    return data.removeprefix(codecs.BOM_UTF8)
