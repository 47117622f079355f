"""The size of an xls sheet, before calamine lays out its rectangle."""

import io
import struct
from collections.abc import Iterator

from olefile import OleFileIO

from core.reading.sheet_xml import check_extent

# Kinds of record.
END, SHEET, DIMENSIONS, ROW_OF_NUMBERS, UNKNOWN = 0x0A, 0x85, 0x200, 0xBD, 0
CELLS = {0x06, 0xD6, 0xFD, 0x203, 0x204, 0x205, 0x27E, ROW_OF_NUMBERS}


class Xls:
    def __init__(self, data: bytes) -> None:
        self.data = data
        with OleFileIO(io.BytesIO(data)) as container:
            self.name = "Workbook" if container.exists("Workbook") else "Book"
            self.stream: bytes = container.openstream(self.name).read()
        starts = (at + 4 for kind, at, _ in self.records(0) if kind == SHEET)
        self.sheets: list[int] = [struct.unpack_from("<I", self.stream, at)[0] for at in starts]

    def records(self, at: int) -> Iterator[tuple[int, int, int]]:
        """The kind, start and length of each, to the end of a sheet or of the workbook's own part."""
        while at + 4 <= len(self.stream):
            kind, length = struct.unpack_from("<HH", self.stream, at)
            if kind == END:
                return
            yield kind, at, length
            at += 4 + length

    def check(self, sheet: int, name: str) -> None:
        """Measure one sheet by its filled cells."""
        ends, rows, filled = dict[int, int](), set(), 0
        for kind, at, length in self.records(self.sheets[sheet]):
            if kind in CELLS:
                row, first = struct.unpack_from("<HH", self.stream, at + 4)
                count = (length - 6) // 6 if kind == ROW_OF_NUMBERS else 1
                last = first + count - 1
                ends[last], filled = max(row + 1, ends.get(last, 0)), filled + count
                rows.add(row)
        check_extent(name, [(row, position) for position, row in ends.items()], len(rows), filled)

    def with_only(self, sheet: int | None) -> bytes:
        """The workbook with every other sheet emptied, since calamine lays out all of them at once."""
        stream = bytearray(self.stream)
        for number, start in enumerate(self.sheets):
            if number != sheet:
                struct.pack_into("<H", stream, start, END)
                continue
            for kind, at, _ in self.records(start):
                if kind == DIMENSIONS:  # calamine sets memory aside for whatever size this states
                    struct.pack_into("<H", stream, at, UNKNOWN)
        copy = io.BytesIO(self.data)
        with OleFileIO(copy, write_mode=True) as container:
            container.write_stream(self.name, bytes(stream))
            return copy.getvalue()
