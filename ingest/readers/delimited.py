"""Delimited text, read strictly and in bounded memory.

pyarrow is quick but lets some faults through, so it only gets blocks that are proven to be
well formed. Any other block goes to the standard library's strict reader.
"""

import csv
import io
import itertools
from collections import deque
from collections.abc import Iterator, Set

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from ..problems import Problems, place_of, refusal
from ..values import SPACES
from .dialect import settle
from .text import GET_AGAIN, LONGEST, TextFile

_MEND = "Mend that row, with quotes around any text that holds a separator, or get the file again."


class DelimitedFile:
    def __init__(self, text: TextFile, known: Set[str]) -> None:
        csv.field_size_limit(LONGEST)
        self._text = text
        # Where every line break is CRLF the file was converted whole, its quoted text included.
        was_converted = all(b.count(b"\n") == b.count(b"\r\n") for b in text.blocks())
        blocks = text.blocks()
        if was_converted:
            blocks = (block.replace(b"\r\n", b"\n") for block in blocks)
        start = b""
        while len(start) < 1 << 16 and (block := next(blocks, None)):
            start += block
        dialect = settle(start[: start.find(b"\n", 1 << 18) + 1 or None].decode(), known)
        if dialect is None:
            raise refusal(text.name, None, "the file is empty, or has no header", GET_AGAIN)
        self.dialect = dialect
        self.header = dialect.header[: dialect.width]
        self._line = dialect.header_lines + 1
        body = start.split(b"\n", dialect.header_lines)[-1]
        self._blocks = _between_records(itertools.chain([body], blocks))
        self._names = [f"c{i}" for i in range(dialect.width)]
        self._problems = Problems()

    def batches(self) -> Iterator[pa.Table]:
        """Text columns `c0`, `c1` and so on, with the `source_line` on which each row starts."""
        for block in self._blocks:
            batch = self._quickly(block)
            batch = self._carefully(block) if batch is None else batch
            unnamed = self._names[len(self.header) :]
            for name in unnamed:
                for line in batch.filter(batch[name].is_valid())["source_line"][:21].to_pylist():
                    self._wrong_width(line, self.dialect.width, len(self.header))
            if self._problems.are_many:
                break
            yield batch.drop_columns(unnamed)
        self._problems.stop_if_any()

    def _quickly(self, block: bytes) -> pa.Table | None:
        sep = f"\\x{ord(self.dialect.delimiter):02x}"
        field = f'(?:"[^"]*")+|[^"\\r\\n{sep}]*'
        grammar = f"^(?:(?:{field})(?:{sep}|\\r?\\n))*$"
        if (
            self.dialect.space_before_quote
            or len(block) > LONGEST
            or block.startswith(b"\xef\xbb\xbf")
            or not pc.match_substring_regex(pa.array([block], pa.binary()), grammar)[0].as_py()
        ):
            return None
        try:
            batch = pyarrow.csv.read_csv(
                pa.BufferReader(block),
                pyarrow.csv.ReadOptions(
                    column_names=self._names, block_size=len(block) + 1, use_threads=False
                ),
                pyarrow.csv.ParseOptions(
                    delimiter=self.dialect.delimiter,
                    newlines_in_values=True,
                    ignore_empty_lines=False,
                ),
                pyarrow.csv.ConvertOptions(
                    column_types=dict.fromkeys(self._names, pa.string()),
                    null_values=[""],
                    strings_can_be_null=True,
                    check_utf8=False,
                ),
            )
        except pa.ArrowInvalid:
            return None
        lines, spans = block.count(b"\n"), np.ones(len(batch), np.int64)
        for column in reversed(batch.columns):
            if spans.sum() < lines:
                spans += pc.count_substring(column, "\n").fill_null(0).to_numpy()
        starts = self._line + spans.cumsum() - spans
        self._line += lines
        return batch.append_column("source_line", pa.array(starts))

    def _carefully(self, block: bytes) -> pa.Table:
        waiting = deque(io.BytesIO(block))

        def lines() -> Iterator[str]:
            while True:
                if not waiting:
                    waiting.extend(io.BytesIO(next(self._blocks, b"")))
                if not waiting:
                    return
                self._line += 1
                yield waiting.popleft().decode()

        reader = csv.reader(
            lines(),
            delimiter=self.dialect.delimiter,
            strict=True,
            skipinitialspace=self.dialect.space_before_quote,
        )
        rows, starts = [], []
        while waiting and not self._problems.are_many:
            line = self._line
            try:
                row = next(reader)
                if self._line > line + 1 and any(len(cell.encode()) > LONGEST for cell in row):
                    raise csv.Error("field larger than field limit")
            except csv.Error as error:
                self._problems.add(self._text.name, place_of(line), _cause(error), _MEND)
                # After a stray quote, nobody can tell where the next row starts.
                self._problems.stop_if_any()
            if not any(cell.strip(SPACES) for cell in row):
                continue
            if len(row) == self.dialect.width:
                rows.append(row)
                starts.append(line)
            else:
                self._wrong_width(line, len(row), self.dialect.width)
        columns = {
            name: pa.array([row[i] or None for row in rows], pa.string())
            for i, name in enumerate(self._names)
        }
        return pa.table(columns | {"source_line": pa.array(starts, pa.int64())})

    def _wrong_width(self, line: int, found: int, expected: int) -> None:
        length = "short" if found < expected else "long"
        cause = f"the row is too {length}: it has {found} fields, and the header has {expected}"
        self._problems.add(self._text.name, place_of(line), cause, _MEND)


def _cause(error: csv.Error) -> str:
    if "field limit" in str(error):
        return "a field is over the 16 MiB limit, or its quote is never closed"
    if "end of data" in str(error):
        return "the file ends inside a quote that opens in this row"
    if "new-line" in str(error):
        return "a carriage return stands outside quotes"
    return "text follows a closing quote, or a quote is never closed"


def _between_records(blocks: Iterator[bytes]) -> Iterator[bytes]:
    """Move a block's end back to a line break outside quotes, where one is near."""
    rest = b""
    for block in blocks:
        block, end = rest + block, len(rest) + len(block)
        quotes = block.count(b'"')
        for _ in range(100):
            if quotes % 2 == 0:
                break
            start = block.rfind(b"\n", 0, end - 1) + 1
            quotes, end = quotes - block.count(b'"', start, end), start
        if quotes % 2 or not end:
            end = len(block)
        rest = block[end:]
        if end:
            yield block[:end]
    if rest:
        yield rest
