"""Small files for the reader's tests."""

import csv
import io
import zipfile

import openpyxl

from linreg.reading import read_table


def saved(rows, separator=","):
    csv.writer(text := io.StringIO(), delimiter=separator, lineterminator="\n").writerows(rows)
    return text.getvalue().encode()


def one_column(cells, name="v", separator=","):
    """Beside a column of numbers in no pattern."""
    return saved([["n", name], *([row * 37 % 11 + 20, cell] for row, cell in enumerate(cells))], separator)


def answers(data, **options):
    """The table that each doubt's button gives."""
    doubts = read_table(data, **options).doubts
    return [read_table(data, **options | {doubt.option: doubt.value}) for doubt in doubts]


def workbook(merged=(), **sheets):
    """Each sheet is a list of rows, or a dict of cells."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows if isinstance(rows, list) else []:
            sheet.append(row)
        for place, value in rows.items() if isinstance(rows, dict) else []:
            sheet[place] = value
        for cells in merged:
            sheet.merge_cells(cells)
    book.save(packed := io.BytesIO())
    return packed.getvalue()


def zipped(parts):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return packed.getvalue()


def open_document(**sheets):
    """Each sheet is the XML of its rows, with t: for table: and o: for office:."""
    tables = "".join(f'<t:table t:name="{name}">{rows}</t:table>' for name, rows in sheets.items())
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    body = f"<o:body><o:spreadsheet>{tables}</o:spreadsheet></o:body>"
    body = body.replace("t:", "table:").replace("o:", "office:")
    content = f"<office:document-content {spaces}>{body}</office:document-content>"
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "META-INF/manifest.xml": "<manifest/>", "content.xml": content})
