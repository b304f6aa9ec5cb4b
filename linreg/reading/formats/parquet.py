"""The cells of a Parquet file."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from linreg.errors import InputError
from linreg.reading.cells import Grid
from linreg.reading.layout.header import Layout
from linreg.reading.limits import check_bytes, check_width
from linreg.reading.receipt import Receipt, quoted
from linreg.reading.values.durations import clock_text

SIGNATURE = b"PAR1\x15"
_ROWS_SEEN = 30


class ParquetTable:
    """Its names count as row 1, as they would in a spreadsheet."""

    def __init__(self, data: bytes, receipt: Receipt) -> None:
        try:
            stored = pa.Table.from_batches(_batches(data))
            stored.validate(full=True)
            plain = [(name, _cells(stored.column(place))) for place, name in enumerate(stored.column_names)]
        except InputError:
            raise
        except (pa.ArrowException, OSError, ValueError) as error:
            raise InputError(
                "The file is not a readable Parquet table: it is damaged or has no rows. Save it again."
            ) from error
        receipt.note("Read as Parquet.")
        nested = [quoted(name) for name, cells in plain if cells is None]
        receipt.note_each("Left out the columns of lists, records or bytes", nested)
        names = [name for name, cells in plain if cells is not None]
        self.cells = pa.table([cells for _, cells in plain if cells is not None], names)
        first = Grid(self.cells, np.arange(min(len(self.cells), _ROWS_SEEN)))
        self.head = [names, *map(first.row, first.row_numbers)]

    def grid(self, layout: Layout) -> Grid:
        return Grid(self.cells[layout.start - 1 :], np.arange(layout.start, len(self.cells) + 1) + 1)


def _batches(data: bytes) -> Iterator[pa.RecordBatch]:
    from pyarrow import parquet  # Slow to import, and rarely needed.

    file = parquet.ParquetFile(pa.BufferReader(data))
    check_width(len(file.schema_arrow))
    check_bytes(8 * file.metadata.num_rows * len(file.schema_arrow), "Unpacked, the file")
    size = 0
    for batch in file.iter_batches(4096):  # Repeated text can unpack to any size.
        check_bytes(size := size + batch.nbytes, "Unpacked, the file")
        yield batch


def _cells(column: pa.ChunkedArray) -> pa.ChunkedArray | None:
    """Floats or text, as the other formats give."""
    kind = column.type
    if pa.types.is_dictionary(kind):
        return _cells(column.cast(kind.value_type))
    if pa.types.is_integer(kind) or pa.types.is_floating(kind):
        numbers = column.cast(pa.float64(), safe=False)
        return pc.if_else(pc.is_nan(numbers), None, numbers)
    if pa.types.is_decimal(kind):
        return column.cast(pa.string()).cast(pa.float64())
    if pa.types.is_timestamp(kind):
        return column.cast(pa.timestamp("us"), safe=False).cast(pa.string())
    if pa.types.is_duration(kind):
        spans = column.cast(pa.duration("us"), safe=False).to_pylist()
        return pa.chunked_array([[None if span is None else clock_text(span) for span in spans]], pa.string())
    if pa.types.is_nested(kind) or "binary" in str(kind) or isinstance(kind, pa.BaseExtensionType):
        return None
    return column.cast(pa.string())
