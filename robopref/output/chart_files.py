"""A chart as PDF, SVG or PNG, written only over an earlier chart that nobody has changed.

Each file holds a comment with the hash of the rest, so it vouches for itself.
"""

import re
import zlib
from hashlib import sha256
from pathlib import Path
from typing import Any

from robopref.output.whole_files import Ours, replaced, require_suffix

# Okabe and Ito's colours, which colour-blind readers tell apart. Shapes do the same in grey.
COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#000000"]
SHAPES = ["circle", "square", "triangle-up", "diamond", "triangle-down", "cross"]
_TEXT = {"labelFontSize": 10, "titleFontSize": 11, "titleFontWeight": "normal", "labelLimit": 0}
# vl-convert brings Liberation Sans, and the others have its widths.
PAPER_FONT = "Liberation Sans, Arial, Helvetica, sans-serif"
CONFIG = {
    "font": PAPER_FONT,
    "view": {"stroke": None},
    "axis": _TEXT | {"gridColor": "#e8e8e8", "domainColor": "#444", "tickColor": "#444"},
    "legend": _TEXT
    | {"orient": "top", "titleOrient": "left", "offset": 8, "symbolOpacity": 1, "symbolSize": 50},
    "header": {"labelFontSize": 11, "labelFontWeight": "bold", "labelLimit": 0, "title": None},
    "title": {"fontSize": 9, "fontWeight": "normal", "color": "#444", "offset": 8},
}
#: For each kind of file, what the comment goes before.
_ENDS = {".pdf": b"startxref", ".svg": b"</svg>", ".png": b"\0\0\0\0IEND"}
_HASH = re.compile(rb"robopref figure ([0-9a-f]{64})")
_PIXELS_AN_INCH = 300


def is_unchanged_chart(file: Path) -> bool:
    suffix = file.suffix.lower()
    if suffix not in _ENDS or not file.is_file() or file.is_symlink():
        return False
    content = file.read_bytes()
    found = _HASH.search(content)
    if found is None:
        return False
    return _sealed(content.replace(_comment(found[1], suffix), b""), suffix) == content


CHART = Ours("a chart that robopref wrote, or it was changed since", is_unchanged_chart)


def check_chart_file(file: Path) -> None:
    require_suffix(file, list(_ENDS))
    CHART.require(file)


def write_chart(specification: dict[str, Any], *files: Path, version: str | None = None) -> None:
    """Drawn once for all the files, by that version of Vega-Lite or else the newest."""
    import vl_convert

    svg = vl_convert.vegalite_to_svg(specification, version, allowed_base_urls=[])
    for file in files:
        content, suffix = svg.encode(), file.suffix.lower()
        if suffix == ".pdf":
            content = vl_convert.svg_to_pdf(svg)
        elif suffix == ".png":
            content = vl_convert.svg_to_png(svg, ppi=_PIXELS_AN_INCH)
        with replaced(file, CHART) as partial:
            partial.write_bytes(_sealed(content, suffix))


def _sealed(content: bytes, suffix: str) -> bytes:
    head, end, tail = content.rpartition(_ENDS[suffix])
    return head + _comment(sha256(content).hexdigest().encode(), suffix) + end + tail


def _comment(digest: bytes, suffix: str) -> bytes:
    text = b"robopref figure " + digest
    if suffix == ".png":
        chunk = b"tEXtComment\0" + text
        return (len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4)
    return {".pdf": b"%% %s\n", ".svg": b"<!-- %s -->"}[suffix] % text
