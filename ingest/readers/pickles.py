"""NumPy files that hold a pickled dict, opened without running anything else."""

import hashlib
import io
import pickle
from pathlib import Path
from typing import Any

import numpy as np

from ..problems import refusal
from .text import refuse_stand_in

_ALLOWED = {("numpy", "ndarray"): "numpy", ("numpy", "dtype"): "numpy"} | {
    (f"numpy.{core}.multiarray", name): "numpy._core.multiarray"
    for core in ("core", "_core")
    for name in ("_reconstruct", "scalar")
}


class _ArraysOnly(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        if (module, name) not in _ALLOWED:
            raise pickle.UnpicklingError(f"it calls {module}.{name}")
        return super().find_class(_ALLOWED[module, name], name)


def read_pickled(path: Path, name: str, pinned: str) -> dict[str, Any]:
    refuse_stand_in(path, name)
    fix = "Get the published file with `robopref fetch`."
    # The bytes that are hashed are the bytes that are read.
    data = path.read_bytes()
    if (found := hashlib.sha256(data).hexdigest()) != pinned:
        cause = (
            f"its SHA-256 is {found[:12]}…, not the pinned {pinned[:12]}…, "
            "and a pickle that differs is never opened"
        )
        raise refusal(name, None, cause, fix)
    stream = io.BytesIO(data)
    np.lib.format.read_magic(stream)
    np.lib.format.read_array_header_1_0(stream)
    try:
        return dict(_ArraysOnly(stream).load().item())
    except pickle.UnpicklingError as error:
        raise refusal(name, None, f"the pickle holds more than arrays: {error}", fix) from None
