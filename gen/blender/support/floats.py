"""Blender keeps single-precision floats, and Python shows them as doubles."""

import math
import struct

FLOAT_MAX = 3.4028234663852886e38


def single(value: float) -> float:
    """The nearest single-precision float."""
    return float(struct.unpack("f", struct.pack("f", min(max(value, -FLOAT_MAX), FLOAT_MAX)))[0])


def short(value: float) -> float:
    """The shortest decimal that gives the same single-precision float: 0.1 for 0.10000000149."""
    if not math.isfinite(value) or value in (0, 1):
        return float(value)
    exact = single(value)
    for digits in (6, 7, 8):
        decimal = float(f"{exact:.{digits}g}")
        if single(decimal) == exact:
            return decimal
    return float(f"{exact:.9g}")
