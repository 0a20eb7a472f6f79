"""A rig compiled by rigc.

Each function takes the controls as an array whose last axis is in the order of CONTROLS, or by name: in a
mapping, or as keywords. A name's value is a number or an array, arrays broadcast, and a control that is not
named has its default. The result has the same leading axes.
"""

import ctypes
import difflib
import enum
import itertools
import math
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Statuses = NDArray[np.uintc]
Controls = Mapping[str, ArrayLike] | ArrayLike | None

_library = ctypes.CDLL(str(Path(__file__).with_name("librig.so")))
_library.name_of.restype = ctypes.c_char_p
_library.evaluate.restype = ctypes.c_bool
_GOAL = np.dtype([("output", np.intc), ("value", np.float64)], align=True)


class Status(enum.IntFlag):
    """The bits of the C API's rig_status."""

    OK = 0
    NOT_FINITE = 1
    OUT_OF_DOMAIN = 2
    CANNOT_CLOSE = 4
    SINGULAR = 8
    NOT_CONVERGED = 16
    NO_DERIVATIVE = 32


class Solution(NamedTuple):
    controls: Floats  # where the status is not OK, the nearest that was found
    status: Statuses


def _call(function: Any, *arguments: NDArray[Any] | int) -> Any:
    return function(*(ctypes.c_size_t(each) if isinstance(each, int) else each.ctypes for each in arguments))


def _names(kind: int) -> dict[str, int]:
    names = itertools.takewhile(bool, (_library.name_of(kind, index) for index in itertools.count()))
    return {name.decode(): index for index, name in enumerate(names)}


# Each name with its index.
CONTROLS: Mapping[str, int] = _names(0)
OUTPUTS: Mapping[str, int] = _names(1)
BONES: Mapping[str, int] = _names(2)

_described = np.empty((len(CONTROLS), 3))
_call(_library.describe_controls, _described)
_described.flags.writeable = False
DEFAULTS: Floats = _described[:, 0]
RANGES: Floats = _described[:, 1:]  # each control's min and max


def _index(names: Mapping[str, int], noun: str, name: str) -> int:
    if name not in names:
        near = difflib.get_close_matches(str(name), names, 1)
        raise ValueError(
            f"unknown {noun} {name!r}; "
            + (f"did you mean {near[0]!r}?" if near else f"there are {list(names)}")
        )
    return names[name]


def _common_shape(shapes: Mapping[str, tuple[int, ...]]) -> tuple[int, ...]:
    try:
        return tuple(np.broadcast_shapes(*shapes.values()))
    except ValueError:
        raise ValueError(f"these shapes do not broadcast together: {shapes}") from None


def _rows(controls: Controls, named: Mapping[str, ArrayLike]) -> Floats:
    if isinstance(controls, Mapping):
        controls, named = None, {**controls, **named}
    rows = np.asarray(DEFAULTS if controls is None else controls, np.float64)
    if rows.shape[-1:] != (len(CONTROLS),):
        raise ValueError(
            f"the last axis must hold the {len(CONTROLS)} controls, but the shape is {rows.shape}"
        )
    if named:
        shape = _common_shape(
            {"rows": rows.shape[:-1]} | {name: np.shape(each) for name, each in named.items()}
        )
        rows = np.broadcast_to(rows, (*shape, len(CONTROLS))).copy()
        for name, value in named.items():
            rows[..., _index(CONTROLS, "control", name)] = value
    if not np.isfinite(rows).all():
        raise ValueError(f"control {list(CONTROLS)[np.argwhere(~np.isfinite(rows))[0, -1]]!r} is not finite")
    return np.require(rows, requirements=["C", "ALIGNED"])


def _count(rows: Floats) -> int:
    return int(math.prod(rows.shape[:-1]))


def _need_model() -> None:
    if not (OUTPUTS and CONTROLS):
        raise ValueError("this rig has no outputs, or no controls")


def evaluate(controls: Controls = None, /, **named: ArrayLike) -> Floats:
    """(..., bone, 7): each bone's deformation as a quaternion x, y, z, w and a translation, without scale."""
    rows = _rows(controls, named)
    deforms = np.empty((*rows.shape[:-1], len(BONES), 7))
    if not _call(_library.evaluate, rows, _count(rows), deforms):
        raise MemoryError
    return deforms


def matrices(controls: Controls = None, /, **named: ArrayLike) -> Floats:
    """(..., bone, 3, 4): each bone's deformation, with its scale."""
    rows = _rows(controls, named)
    result = np.empty((*rows.shape[:-1], len(BONES), 3, 4))
    _call(_library.matrices, rows, _count(rows), result)
    return result


def status(controls: Controls = None, /, **named: ArrayLike) -> Statuses:
    """(...): the bits of Status that say why a pose is impossible."""
    rows = _rows(controls, named)
    statuses = np.zeros(rows.shape[:-1], np.uintc)
    _call(_library.status, rows, _count(rows), statuses)
    return statuses


def outputs(controls: Controls = None, /, **named: ArrayLike) -> Floats:
    """(..., output). A row is NaN where a loop cannot close or a driver has no value."""
    rows = _rows(controls, named)
    values, statuses = np.empty((*rows.shape[:-1], len(OUTPUTS))), np.zeros(rows.shape[:-1], np.uintc)
    _call(_library.outputs, rows, _count(rows), values, statuses)
    values[statuses & int(Status.CANNOT_CLOSE | Status.OUT_OF_DOMAIN) != 0] = np.nan
    return values


def jacobian(controls: Controls = None, /, **named: ArrayLike) -> Floats:
    """(..., output, control), in their own units. It is NaN where the pose is impossible or singular."""
    _need_model()
    rows = _rows(controls, named)
    result, statuses = (
        np.empty((*rows.shape[:-1], len(OUTPUTS), len(CONTROLS))),
        np.zeros(rows.shape[:-1], np.uintc),
    )
    _call(_library.jacobian, rows, _count(rows), result, np.empty(len(OUTPUTS)), statuses)
    result[statuses != 0] = np.nan
    return result


def solve(
    goals: Mapping[str, ArrayLike], start: Controls = None, free: Iterable[str] | None = None
) -> Solution:
    """Moves the free controls, or all, within their ranges until the outputs meet the goals."""
    _need_model()
    rows = _rows(start, {})
    shape = _common_shape({"start": rows.shape[:-1]} | {name: np.shape(each) for name, each in goals.items()})
    rows = np.broadcast_to(rows, (*shape, len(CONTROLS))).copy()
    table = np.zeros((*shape, len(goals)), _GOAL)
    for column, (name, value) in enumerate(goals.items()):
        table["output"][..., column], table["value"][..., column] = _index(OUTPUTS, "output", name), value
    is_free = np.full(len(CONTROLS), free is None)
    for name in [free] if isinstance(free, str) else free or ():
        is_free[_index(CONTROLS, "control", name)] = True
    statuses = np.zeros(shape, np.uintc)
    _call(_library.solve, rows, _count(rows), table, len(goals), is_free, statuses)
    return Solution(rows, statuses)
