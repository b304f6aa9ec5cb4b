"""How far each sheet's cells spread, measured before the workbook is opened.

Calamine fills in the whole rectangle around the cells, so one far-off cell could take all memory.
"""

import io
import re
import struct
import zipfile
from dataclasses import dataclass, field
from xml.etree import ElementTree
from xml.parsers import expat

Place = tuple[int, int]  # Row and column, from 0.

_FREE_AREA = 1_000_000
_AREA_PER_CELL = 20
_PLACE = rb"""([A-Z]+)([0-9]+)["'][^<>/]*>"""  # A cell that closes at once has only formatting.
_CELL = re.compile(rb"""r=["']""" + _PLACE)
# The records of an .xls that give a sheet's size, and that end it.
_OLD_SIZE, _OLD_END = re.compile(rb"(?s)\0\x02\x0e\0(..\0\0..[\0\x01]\0.\0.[\0\x01])\0\0"), b"\n\0"
_PIECE, _END = 2**22, 2**14


@dataclass
class Extent:
    cells: int = 0
    first: Place = (2**40, 2**40)
    lowest: Place = (0, 0)
    rightmost: Place = (0, 0)
    merged: list[tuple[Place, Place]] = field(default_factory=list)  # Calamine omits OpenDocument's.
    span: list[int] = field(default_factory=list)  # Where the sheet lies in an .ods or .xls.

    def include(self, row: int, column: int) -> None:
        self.first = min(self.first[0], row), min(self.first[1], column)
        self.lowest = max(self.lowest, (row, column))
        if column > self.rightmost[1]:
            self.rightmost = row, column

    @property
    def sprawls(self) -> bool:
        area = (self.lowest[0] - self.first[0] + 1) * (self.rightmost[1] - self.first[1] + 1)
        return self.cells > 0 and area > _FREE_AREA + _AREA_PER_CELL * self.cells

    @property
    def far_cells(self) -> list[str]:
        corners = [self.lowest] if self.lowest[1] == self.rightmost[1] else [self.lowest, self.rightmost]
        return [f"{_letters(column)}{row + 1}" for row, column in corners]


def excel_extent(archive: zipfile.ZipFile, sheet: str) -> Extent:
    """The size that a sheet declares can be wrong either way, so this looks at the cells with content."""
    extent, rest = Extent(), b""
    with archive.open(_part_of(archive, sheet)) as xml:
        while piece := xml.read(_PIECE):
            whole, _, rest = (rest[-1000:] + piece).rpartition(b"<")
            extent.cells += whole.count(b"</c>") or len(_CELL.findall(whole))
            # The ends of a piece show where its cells lie, and then only those further out need a look.
            _include(extent, _CELL.findall(whole[:_END]) + _CELL.findall(whole[-_END:]))
            _include(extent, _beyond(extent).findall(whole))
    return extent


def _include(extent: Extent, cells: list[tuple[bytes, bytes]]) -> None:
    rows = {int(row): letters for letters, row in cells}
    for letters, row in dict(cells).items():
        extent.include(int(row) - 1, _column(letters))
    for place in (min(rows), max(rows)) if rows else ():
        extent.include(place - 1, _column(rows[place]))


def _beyond(extent: Extent) -> re.Pattern[bytes]:
    """Matches the cells to the right of the extent, and those whose row has more digits than its last."""
    letters = _letters(extent.rightmost[1])
    further = [f"[A-Z]{{{len(letters) + 1}}}", f"[A-Z]++[0-9]{{{len(str(extent.lowest[0] + 1)) + 1}}}"]
    further += [
        f"{letters[:place]}[^0-9A-{letter}][A-Z]{{{len(letters) - place - 1}}}"
        for place, letter in enumerate(letters)
    ]
    return re.compile(f"""r=["'](?={"|".join(further)})""".encode() + _PLACE)


def binary_extent(archive: zipfile.ZipFile) -> Extent:
    """An .xlsb workbook, going by the sizes that its sheets declare."""
    extent = Extent()
    for part in archive.infolist():
        if re.search(r"worksheets/[^/]+\.bin$", part.filename):
            with archive.open(part) as records:
                if size := re.search(rb"(?s)\x94\x01\x10(.{16})", records.read(512)):
                    top, bottom, left, right = struct.unpack("<4I", size[1])
                    extent.cells += part.file_size // 12
                    extent.include(top, left)
                    extent.include(bottom, right)
    return extent


def old_excel_extents(data: bytes) -> list[Extent]:
    """The sizes that the sheets of an .xls workbook declare. Formatting counts, hence the allowance."""
    declared, extents = list(_OLD_SIZE.finditer(data)), []
    for size, end in zip(declared, [*(size.start() for size in declared[1:]), len(data)], strict=False):
        top, bottom, left, right = struct.unpack("<2I2H", size[1])
        extents.append(extent := Extent((end - size.end()) // 6 + 300_000, span=[size.start()]))
        extent.include(top, left)
        extent.include(bottom - 1, right - 1)
    return extents


def old_excel_without(data: bytes, sheets: list[Extent]) -> bytes:
    """With these sheets ended before their first cell, as calamine loads all the sheets at once."""
    for sheet in sheets:
        data = data[: sheet.span[0]] + _OLD_END + data[sheet.span[0] + len(_OLD_END) :]
    return data


def open_document_extents(content: bytes) -> dict[str, Extent]:
    extents: dict[str, Extent] = {}
    extent, row, rows, column = Extent(), 0, 0, 0

    def start(tag: str, given: dict[str, str]) -> None:
        nonlocal extent, row, rows, column
        if tag == "table:table":
            extent, row, rows = extents.setdefault(given.get("table:name", ""), Extent()), 0, 0
        elif tag == "table:table-row":
            row, rows, column = row + rows, int(given.get("table:number-rows-repeated", 1)), 0
            extent.span += [] if extent.span else [parser.CurrentByteIndex]
        elif tag in ("table:table-cell", "table:covered-table-cell"):
            columns = int(given.get("table:number-columns-repeated", 1))
            if any(name.startswith("office:") or name == "table:formula" for name in given):
                extent.cells += 1
                extent.include(row, column)
                extent.include(row + rows - 1, column + columns - 1)
                if (height := int(given.get("table:number-rows-spanned", 1))) > 1:
                    extent.merged.append(((row, column), (row + height - 1, column)))
            column += columns

    def end(tag: str) -> None:
        if tag == "table:table":
            extent.span.append(parser.CurrentByteIndex)

    parser = expat.ParserCreate()
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.Parse(content, True)
    return extents


def without_sprawl(archive: zipfile.ZipFile, extents: dict[str, Extent]) -> bytes:
    """An OpenDocument with its sprawling sheets emptied, as calamine loads all of its sheets at once."""
    content = archive.read("content.xml")
    for extent in reversed(extents.values()):
        if extent.sprawls:
            content = content[: extent.span[0]] + content[extent.span[-1] :]
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as lighter:
        for name in archive.namelist():
            lighter.writestr(name, content if name == "content.xml" else archive.read(name))
    return packed.getvalue()


def _part_of(archive: zipfile.ZipFile, sheet: str) -> str:
    def part(ending: str) -> str:
        return next(name for name in archive.namelist() if name.lower().endswith(ending.lower()))

    book, links = (ElementTree.fromstring(archive.read(part(f"workbook.xml{end}"))) for end in ("", ".rels"))
    entry = next(entry for entry in book.iterfind(".//{*}sheet") if entry.get("name") == sheet)
    link = next(value for key, value in entry.attrib.items() if key.endswith("}id"))
    return part(next(each.attrib["Target"] for each in links if each.get("Id") == link).lstrip("./"))


def _column(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters))) - 1


def _letters(column: int) -> str:
    return (_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)
