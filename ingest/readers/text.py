"""Bytes to text: charset-normalizer names the encoding, and Python decodes a block at a time."""

import codecs
import gzip
import io
import math
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, cast

from charset_normalizer import from_bytes

from ..archives import check_unpacked
from ..problems import place_of, refusal, shown

LONGEST = 16 << 20
BLOCK = 1 << 20
GET_AGAIN = "Copy or download the file again."
FILL_IT = "Add its rows, or copy the whole file here again."
STATE_IT = "save the file as UTF-8, or state its `encoding:` in dataset.yml or columns.yml"

# No text holds a NUL, so one search finds both that and whatever did not decode.
codecs.register_error("robopref.nul", lambda error: ("\0", cast(UnicodeDecodeError, error).end))


def check_encoding(name: str) -> str:
    """Python's name for an encoding that a user states."""
    try:
        "a".encode(name)
    except (LookupError, ValueError):
        raise ValueError(f"{shown(name)} is not an encoding, such as cp1252 or cp949") from None
    return codecs.lookup(name).name


def refuse_stand_in(path: Path, name: str) -> None:
    """Refuse what a failed download leaves in a file's place."""
    with path.open("rb") as file:
        start = file.read(1024).removeprefix(codecs.BOM_UTF8)
    opening = start.lstrip().lower()
    if not start:
        raise refusal(name, None, "the file is empty", FILL_IT)
    if opening.startswith(b"version https://git-lfs"):
        cause = "this is a Git LFS pointer, not the file"
        raise refusal(name, "line 1", cause, "Run `git lfs pull` in the release's folder.")
    if opening.startswith((b"<!doctype html", b"<html", b"<head", b"<body", b"<?xml", b"<!--")):
        cause = "this is an HTML page, probably an error or a sign-in page, not data"
        raise refusal(name, "line 1", cause, "Download the raw file again.")


class TextFile:
    """A text file, which may be gzipped. `encoding` is for one that is not Unicode."""

    def __init__(self, path: Path, name: str, encoding: str | None = None) -> None:
        self.path, self.name = path, name
        refuse_stand_in(path, name)
        sample = self._sample()
        if _is_wide(sample):
            possible = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]
        elif encoding or sample.startswith(codecs.BOM_UTF8):
            possible = ["utf_8"]
        else:
            possible = ["utf_8", "cp1252", "gb18030"]
        # With no threshold the library lists every reading, the likeliest first. Valid UTF-8 is
        # no accident, though the library finds `é` or `✓` likelier as another encoding.
        readings = from_bytes(
            sample, threshold=math.inf, cp_isolation=possible, preemptive_behaviour=False
        )
        best = min(readings, key=lambda reading: reading.encoding != "utf_8", default=None)
        self.encoding = codecs.lookup(best.encoding if best else encoding or "utf-8").name
        #: Where the encoding is a guess, a sentence with a few words as they were read.
        self.caution = None
        if best and not self.encoding.startswith("utf"):
            words = _foreign_words(str(best))
            self.caution = (
                f"{name} is not Unicode, and was read as {self.encoding.upper()}: {words}."
            )

    def blocks(self) -> Iterator[str]:
        """Whole lines, with their line breaks as they are."""
        line = 1
        with self._open() as raw:
            file = io.TextIOWrapper(raw, self.encoding, "robopref.nul", newline="")
            while block := file.read(BLOCK) + file.readline(LONGEST + 1):
                if (bad := block.find("\0")) >= 0:
                    cause = f"these bytes are not {self.encoding.upper()} text"
                    fix = f"If it is not cut or damaged, {STATE_IT}."
                    raise refusal(self.name, place_of(line + _breaks(block[:bad])), cause, fix)
                last = max(block.rfind(end, 0, -2) for end in "\r\n") + 1
                if len(block[last:].rstrip("\r\n").encode()) > LONGEST:
                    place = place_of(line + _breaks(block[:last]))
                    fix = "Check that it is the right file, and write one record a line."
                    raise refusal(self.name, place, "a line is over the 16 MiB limit", fix)
                check_unpacked(self.name, raw.tell(), self.path.stat().st_size)
                yield (block.lstrip("\ufeff") if line == 1 else block).removesuffix("\x1a")
                line += _breaks(block)

    def read(self) -> str:
        return "".join(self.blocks()).replace("\r\n", "\n").replace("\r", "\n")

    @contextmanager
    def _open(self) -> Iterator[IO[bytes]]:
        is_packed = self.path.suffix.lower() == ".gz"
        try:
            with gzip.open(self.path) if is_packed else self.path.open("rb") as file:
                yield cast(IO[bytes], file)
        except (gzip.BadGzipFile, zlib.error, EOFError, UnicodeError) as error:
            raise refusal(self.name, None, f"it cannot be read ({error})", GET_AGAIN) from None

    def _sample(self) -> bytes:
        """Whole characters that tell encodings apart: the first line, and those not in ASCII."""
        with self._open() as file:
            start = file.read(4096)
            if start.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x1f\x8b", b"PAR1")):
                cause = "this is a workbook, an archive or Parquet, not text"
                raise refusal(self.name, None, cause, "Unpack it, or save it as CSV UTF-8.")
            if _is_wide(start):
                # A unit with a zero byte is not the first half of a pair.
                return start[: min(len(start) & ~1, (start.rfind(b"\0") | 1) + 1 or 2)]
            file.seek(0)
            lines = [line for line in start.splitlines(keepends=True)[:1] if line.isascii()]
            while block := file.read(BLOCK) + file.readline(LONGEST):
                check_unpacked(self.name, file.tell(), self.path.stat().st_size)
                if not block.isascii():
                    lines += [line for line in block.splitlines(True) if not line.isascii()]
                    if sum(map(len, lines)) > BLOCK:
                        break
        # A file that is cut inside its last character is damaged, not in another encoding.
        if len(lines) > 2 and not lines[-1].endswith((b"\r", b"\n")):
            lines.pop()
        return b"".join(lines)


def _is_wide(start: bytes) -> bool:
    """Whether lines cannot be cut at a byte, as in UTF-16, where each break has a zero byte."""
    is_marked = start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return is_marked or 2 * start.count(b"\0") > start.count(b"\n")


def _breaks(text: str) -> int:
    return text.count("\n") or text.count("\r")


def _foreign_words(text: str) -> str:
    words = (word for word in re.split(r'[ \t\r\n,;|"]+', text) if not word.isascii())
    return ", ".join(shown(word, 20) for word in list(dict.fromkeys(words))[:4])
