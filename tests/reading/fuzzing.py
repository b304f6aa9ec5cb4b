"""Reads damaged files, and prints how many gave a table, how many a refusal, and the peak kilobytes.

For a longer run than the test's: python -m tests.reading.fuzzing FIRST_SEED COUNT
"""

import gzip
import io
import re
import sys
import zipfile
from datetime import date
from pathlib import Path
from random import Random

import pyarrow as pa
from pyarrow import parquet

from linreg.errors import InputError
from linreg.reading import read_new_rows, read_table, sheet_names
from tests.reading.support import saved, workbook

NAMES = ["shop", "day", "sales", "share", "took"]
RECORDS = [
    [f"Köln {row % 3}", date(2024, 1, row), 101.5 * row, f"{row}%", f"0:{row:02}:30"] for row in range(1, 13)
]
ROWS = [["Report"], [], NAMES, *RECORDS, ["Total", None, 7917], [], ["year", "profit"], [2023, "1.2M"]]
PIECES = [*(bytes([sign]) for sign in b'",;\t\r\n#-.:e \0\xff'), b"\n\n", b"9" * 9, b"1e999", b"Total"]


def repacked(parts):
    """Without the time of saving, so that a seed always gives the same bytes."""
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, content in parts.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def damaged(data, chance):
    for _ in range(chance.randint(1, 4)):
        start = chance.randrange(len(data) + 1)
        piece = chance.choice([chance.randbytes(1), chance.choice(PIECES), data[start // 2 :][:30], b""])
        data = data[:start] + piece + data[start + chance.choice([len(piece)] * 4 + [0, 40]) :]
    return data


def renumbered(xml, chance):
    """Still well formed, so that the damage reaches past the parser."""
    number = chance.choice(list(re.finditer(rb"\d+", xml)))
    return xml[: number.start()] + b"%d" % chance.randrange(10 ** chance.randint(1, 11)) + xml[number.end() :]


def files(seeds):
    text = saved(ROWS)
    with zipfile.ZipFile(io.BytesIO(workbook(["A4:A5"], Data=ROWS))) as book:
        parts = {name: book.read(name) for name in book.namelist() if "core.xml" not in name}
    stored = pa.Table.from_pylist([dict(zip(NAMES, record, strict=True)) for record in RECORDS])
    parquet.write_table(stored, columns := io.BytesIO(), compression="none")
    whole = [
        text,
        repacked(parts),
        repacked({"a.csv": text}),
        gzip.compress(text, mtime=0),
        columns.getvalue(),
    ]
    for seed in seeds:
        chance = Random(seed)
        yield from ((seed, damaged(data, chance)) for data in whole)
        sheet = "xl/worksheets/sheet1.xml"
        for change in (damaged, renumbered):
            yield seed, repacked(parts | {sheet: change(parts[sheet], chance)})


def main(first, count):
    tables = refusals = 0
    for seed, data in files(range(first, first + count)):
        try:
            sheet_names(data)
            read_new_rows(data, {"sales": "number", "day": "date"}) if seed % 4 == 0 else read_table(data)
            tables += 1
        except InputError:
            refusals += 1
        except Exception as error:
            error.add_note(f"The seed was {seed}.")
            raise
    print(tables, refusals, Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0])


if __name__ == "__main__":
    import resource

    resource.setrlimit(resource.RLIMIT_DATA, (3 * 10**9, 3 * 10**9))  # Reserved, which is more than is used.
    main(*map(int, sys.argv[1:]))
