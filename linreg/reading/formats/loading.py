"""From a path, bytes or an open file to the bytes of one table."""

import bz2
import gzip
import io
import lzma
import mmap
import os
import re
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any

from linreg.errors import InputError
from linreg.reading.limits import MAX_BYTES, check_bytes
from linreg.reading.receipt import quoted_names

FileLike = str | os.PathLike[str] | bytes | bytearray | memoryview | IO[bytes]
Content = bytes | mmap.mmap

ZIP = b"PK\x03\x04"
_MAPPED_BYTES = 2**24  # Copying a larger file to memory would take a fifth of the time to read it.
_COMPRESSED: dict[bytes, Callable[[IO[bytes]], Any]] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh\d1AY&SY": bz2.open,
    rb"\xfd7zXZ": lzma.open,
}
_DOCUMENT_PARTS = {"[Content_Types].xml", "content.xml", "xl/workbook.xml"}
_BESIDE_THE_DATA = re.compile(
    r"(?i)(^|/)(\.|__MACOSX|read_?me|licen[cs]e)|/$|\.(pdf|md|html?|docx?|png|jpg)$"
)


def load(source: FileLike) -> Content:
    try:
        if isinstance(source, str | os.PathLike):
            check_bytes(size := Path(source).stat().st_size)
            with Path(source).open("rb") as file:
                if size > _MAPPED_BYTES:
                    return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
                data = file.read(MAX_BYTES + 1)
        elif isinstance(source, bytes | bytearray | memoryview):
            data = source  # type: ignore[assignment]
        else:
            if source.seekable():
                check_bytes(source.seek(0, os.SEEK_END))
                source.seek(0)
            data = source.read(MAX_BYTES + 1)
        check_bytes(len(data))
        return bytes(data)
    except InputError:
        raise
    except (OSError, ValueError) as error:
        raise InputError(f"The file can't be opened ({error}). Check its name and folder.") from error
    except (AttributeError, TypeError) as error:
        raise InputError("Give a path, bytes, or a file opened in binary mode.") from error


def unpacked(data: Content) -> Content:
    """What a compressed file or a zip of one table holds. Any other file, workbooks too, is left as it is."""
    try:
        for signature, opener in _COMPRESSED.items():
            if re.match(signature, data):
                with opener(io.BytesIO(data)) as stream:
                    # Seeking measures the content without keeping it.
                    check_bytes(stream.seek(MAX_BYTES + 1), "Unpacked, the file")
                    stream.seek(0)
                    return stream.read()
        return _only_table(bytes(data)) if data[:4] == ZIP else data
    except InputError:
        raise
    except Exception as error:  # Each kind of compression has errors of its own.
        raise InputError(
            "The file is not a readable Excel workbook or archive: it is damaged or has a password. "
            "Unpack it or open it, and save the table as .xlsx or CSV."
        ) from error


def _only_table(data: bytes) -> bytes:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if _DOCUMENT_PARTS.intersection(archive.namelist()):
            return data
        tables = [part for part in archive.infolist() if not _BESIDE_THE_DATA.search(part.filename)]
        if len(tables) != 1:
            held = f"{len(tables):,} files, {quoted_names(part.filename for part in tables)}"
            raise InputError(
                f"The zip archive holds {held if tables else 'no table'}. Unpack it and choose one table."
            )
        check_bytes(tables[0].file_size, "Unpacked, the file")
        with archive.open(tables[0]) as stream:
            return stream.read(tables[0].file_size)
