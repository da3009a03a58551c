"""A text file in any supported encoding, as blocks of whole UTF-8 lines."""

import codecs
import re
from collections.abc import Iterator
from pathlib import Path

from ..problems import InputError, place_of, refusal

LONGEST = 16 << 20
BLOCK = 4 << 20
GET_AGAIN = "Copy or download the file again."
_SAMPLE = 1 << 16
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    ("\ufeff".encode("gb18030"), "gb18030"),
)


def refuse_stand_in(path: Path, name: str) -> None:
    """Refuse what a failed download leaves in a file's place."""
    with path.open("rb") as file:
        start = file.read(1024).removeprefix(codecs.BOM_UTF8)
    opening = start.lstrip().lower()
    if not start:
        raise refusal(name, None, "the file is empty", GET_AGAIN)
    if opening.startswith(b"version https://git-lfs"):
        cause = "this is a Git LFS pointer, not the file"
        raise refusal(name, "line 1", cause, "Run `git lfs pull` in the release's folder.")
    if opening.startswith((b"<!doctype html", b"<html", b"<head", b"<body", b"<?xml", b"<!--")):
        cause = "this is an HTML page, probably an error or a sign-in page, not data"
        raise refusal(name, "line 1", cause, "Download the raw file again.")


class TextFile:
    def __init__(self, path: Path, name: str) -> None:
        self.path, self.name = path, name
        refuse_stand_in(path, name)
        self.encoding = self._settle_encoding()

    def blocks(self) -> Iterator[bytes]:
        """Each block ends in a line feed."""
        line, rest, is_first, lone_returns = 1, b"", True, False
        for data in self._utf8():
            if is_first:
                while data.startswith(codecs.BOM_UTF8):
                    data = data.removeprefix(codecs.BOM_UTF8)
                lone_returns = _ends_lines_with_cr(data)
                is_first = False
            data = rest + (re.sub(rb"\r\n?", b"\n", data) if lone_returns else data)
            end = data.rfind(b"\n") + 1
            if (data.find(b"\n") if end else len(data)) > LONGEST:
                fix = "Check that it is the right file, and write one record a line."
                raise refusal(self.name, place_of(line), "a line is over the 16 MiB limit", fix)
            block, rest = data[:end], data[end:]
            if block:
                yield self._checked(block, line)
                line += block.count(b"\n")
        if rest := rest.removesuffix(b"\x1a"):
            yield self._checked(rest + b"\n", line)

    def read(self) -> str:
        return "".join(block.decode() for block in self.blocks())

    def _raw(self) -> Iterator[bytes]:
        with self.path.open("rb") as file:
            while data := file.read(BLOCK):
                yield data

    def _utf8(self) -> Iterator[bytes]:
        if self.encoding == "utf-8":
            yield from self._raw()
            return
        decoder, line = codecs.getincrementaldecoder(self.encoding)(), 1
        try:
            for data in self._raw():
                text = decoder.decode(data)
                line += text.count("\n")
                yield text.encode()
            decoder.decode(b"", final=True)
        except UnicodeDecodeError as error:
            before = error.object[: error.start].decode(self.encoding, "replace")
            raise self._damaged(line + before.count("\n")) from None

    def _checked(self, block: bytes, line: int) -> bytes:
        bad = block.find(b"\0")
        try:
            block.decode()
        except UnicodeDecodeError as error:
            bad = error.start
        if bad >= 0:
            raise self._damaged(line + block.count(b"\n", 0, bad))
        return block

    def _damaged(self, line: int) -> InputError:
        return refusal(
            self.name,
            place_of(line),
            f"these bytes are not {self.encoding.upper()} text; the file is cut, damaged, "
            "or in an encoding other than UTF-8, UTF-16 or GB18030",
            "Get the file again, or save it as UTF-8.",
        )

    def _settle_encoding(self) -> str:
        with self.path.open("rb") as file:
            start = file.read(_SAMPLE)
        if start.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x1f\x8b", b"PAR1")):
            cause = "this is a workbook, an archive or Parquet, not text"
            raise refusal(self.name, None, cause, "Unpack it, or save it as CSV UTF-8.")
        for mark, encoding in _MARKS:
            if start.startswith(mark):
                return encoding
        even, odd = start[0:400:2].count(0), start[1:400:2].count(0)
        if max(even, odd) > max(len(start[:400]) / 10, 4 * min(even, odd)):
            return "utf-16-be" if even > odd else "utf-16-le"
        # A Chinese file may start with any amount of ASCII.
        sample = b""
        for data in self._raw():
            if sample or not data.isascii():
                sample = (sample + data).lstrip(bytes(range(128)))
            if len(sample) >= _SAMPLE:
                break
        return "gb18030" if _is_gb18030(sample[:_SAMPLE]) else "utf-8"


def _ends_lines_with_cr(start: bytes) -> bool:
    """Classic Mac line ends, which Excel still offers. It keeps line feeds inside quotes."""
    if start.count(b"\r") == start.count(b"\r\n"):
        return False
    unquoted = b"".join(start.split(b'"')[::2]) if b"\n" in start else start
    return b"\n" not in unquoted and b"\r" in unquoted[:-1]


def _is_gb18030(sample: bytes) -> bool:
    """Nearly any bytes decode as GB18030, so damaged UTF-8 and Latin-1 are ruled out first."""
    as_utf8 = codecs.getincrementaldecoder("utf-8")("replace").decode(sample)
    broken = as_utf8.count("\ufffd") - sample.count("\ufffd".encode())
    whole = len(as_utf8) - len(as_utf8.encode("ascii", "ignore")) - broken
    if not broken or whole > broken:
        return False
    text = codecs.getincrementaldecoder("gb18030")("replace").decode(sample)
    wide = [c for c in text if not c.isascii()]
    everyday = sum(bool(c.encode("gb2312", "ignore")) for c in wide)
    return everyday >= 0.7 * len(wide) > 0
