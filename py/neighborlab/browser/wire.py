"""Pack a value into the one buffer that crosses from the worker to the page.

The buffer is the JSON's length (uint32), the JSON, and then the arrays, each part starting at a
multiple of eight bytes. In the JSON an array is {"$array": [type, offset, shape]}.
site/src/engine/wire.js reads it.
"""

import json
import math

import numpy as np

_ARRAY_TYPES = {"f": "float64", "i": "int32", "u": "int32", "b": "uint8"}


def encode(value: object) -> bytes:
    """Accepts dicts, named tuples, sequences, scalars and arrays. A NaN scalar becomes null."""
    arrays = bytearray()

    def plain(item: object) -> object:
        if isinstance(item, np.ndarray):
            if item.ndim == 0 or item.dtype.kind not in _ARRAY_TYPES:
                return plain(item.tolist())
            kind = "float32" if item.dtype == np.float32 else _ARRAY_TYPES[item.dtype.kind]
            offset = len(arrays)
            arrays.extend(_padded(item.astype(kind, copy=False).tobytes()))
            return {"$array": [kind, offset, item.shape]}
        if isinstance(item, np.generic):
            item = item.item()
        if isinstance(item, float) and not math.isfinite(item):
            return None
        if isinstance(item, tuple) and hasattr(item, "_asdict"):
            item = item._asdict()
        if isinstance(item, dict):
            return {key: plain(entry) for key, entry in item.items()}
        if isinstance(item, list | tuple):
            return [plain(entry) for entry in item]
        return item

    text = json.dumps(plain(value), separators=(",", ":")).encode()
    return _padded(len(text).to_bytes(4, "little") + text) + arrays


def _padded(data: bytes) -> bytes:
    return data + bytes(-len(data) % 8)
