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


class Fault(NamedTuple):
    status: Statuses
    bone: NDArray[np.intc]  # the first that is at fault, or -1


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


def _numbers(what: str, value: ArrayLike) -> Floats:
    try:
        numbers = np.asarray(value)
    except ValueError:
        raise ValueError(f"the rows of {what} differ in length") from None
    if numbers.dtype.kind not in "biuf":
        raise TypeError(f"{what} must be real numbers, not {numbers.dtype}")
    return numbers.astype(np.float64, copy=False)


def _rows(controls: Controls, named: Mapping[str, ArrayLike], others: Floats = DEFAULTS) -> Floats:
    if isinstance(controls, Mapping):
        return _rows(None, {**controls, **named}, others)
    rows = _numbers("the controls", others if controls is None else controls)
    if rows.shape[-1:] != (len(CONTROLS),):
        raise ValueError(
            f"the last axis must hold the {len(CONTROLS)} controls, but the shape is {rows.shape}"
        )
    if named:
        columns = {name: _numbers(f"control {name!r}", each) for name, each in named.items()}
        shape = _common_shape(
            {"rows": rows.shape[:-1]} | {name: each.shape for name, each in columns.items()}
        )
        rows = np.broadcast_to(rows, (*shape, len(CONTROLS))).copy()
        for name, column in columns.items():
            rows[..., _index(CONTROLS, "control", name)] = column
    return np.require(rows, requirements=["C", "ALIGNED"])


def _finite(rows: Floats, noun: str = "control") -> Floats:
    if not np.isfinite(rows).all():
        raise ValueError(f"{noun} {list(CONTROLS)[np.argwhere(~np.isfinite(rows))[0, -1]]!r} is not finite")
    return rows


def _count(rows: Floats) -> int:
    return int(math.prod(rows.shape[:-1]))


def _function(name: str) -> Any:
    if not hasattr(_library, name):
        missing = "controls" if OUTPUTS else "outputs; give it some with `rigc export --measure SOCKET`"
        raise ValueError(f"this rig has no {missing}")
    return getattr(_library, name)


def _by_row(name: str, rows: Floats, *shape: int) -> Floats:
    function, result = _function(name), np.empty((*rows.shape[:-1], *shape))
    function.restype = ctypes.c_bool
    if not _call(function, _finite(rows), _count(rows), result):
        raise MemoryError
    return result


def evaluate(controls: Controls = None, /, **named: ArrayLike) -> Floats:
    """(..., bone, 7): each bone's deformation as a quaternion x, y, z, w and a translation, without scale."""
    return _by_row("evaluate", _rows(controls, named), len(BONES), 7)


def matrices(controls: Controls = None, /, **named: ArrayLike) -> Floats:
    """(..., bone, 3, 4): each bone's deformation, with its scale."""
    return _by_row("matrices", _rows(controls, named), len(BONES), 3, 4)


def outputs(controls: Controls = None, /, **named: ArrayLike) -> Floats:
    """(..., output). A row is NaN where a loop cannot close or a driver has no value."""
    return _by_row("outputs", _rows(controls, named), len(OUTPUTS))


def jacobian(controls: Controls = None, /, **named: ArrayLike) -> Floats:
    """(..., output, control), in their own units. NaN where the pose is impossible or has no derivative."""
    return _by_row("jacobian", _rows(controls, named), len(OUTPUTS), len(CONTROLS))


def velocities(controls: Controls, rates: Controls) -> Floats:
    """(..., bone, 6): of each head, and then angular. A rate that is not named is 0. NaN as in jacobian."""
    given = _finite(_rows(controls, {})), _finite(_rows(rates, {}, np.zeros(len(CONTROLS))), "the rate of")
    shape = _common_shape({"controls": given[0].shape, "rates": given[1].shape})
    rows, speeds = (np.broadcast_to(each, shape).copy() for each in given)
    twists = np.empty((*shape[:-1], len(BONES), 6))
    _call(_library.velocities, rows, _count(rows), speeds, twists)
    return twists


def find_fault(controls: Controls = None, /, **named: ArrayLike) -> Fault:
    """Why each pose is impossible, and where."""
    rows = _rows(controls, named)
    found = Fault(np.zeros(rows.shape[:-1], np.uintc), np.zeros(rows.shape[:-1], np.intc))
    _call(_library.status, rows, _count(rows), *found)
    return found


def solve(
    goals: Mapping[str, ArrayLike] | None = None,
    /,
    start: Controls = None,
    free: Iterable[str] | None = None,
    **named: ArrayLike,
) -> Solution:
    """Moves the free controls, or all, within their ranges until the outputs meet the goals."""
    function, rows = _function("solve"), _finite(_rows(start, {}))
    if not isinstance(goals, Mapping | None):
        raise TypeError("give the goals by their outputs' names, in a mapping or as keywords")
    wanted = {name: _numbers(f"goal {name!r}", each) for name, each in {**(goals or {}), **named}.items()}
    shape = _common_shape({"start": rows.shape[:-1]} | {name: each.shape for name, each in wanted.items()})
    rows = np.broadcast_to(rows, (*shape, len(CONTROLS))).copy()
    table = np.zeros((*shape, len(wanted)), _GOAL)
    for column, (name, value) in enumerate(wanted.items()):
        table["output"][..., column], table["value"][..., column] = _index(OUTPUTS, "output", name), value
    is_free = np.full(len(CONTROLS), free is None)
    for name in [free] if isinstance(free, str) else free or ():
        is_free[_index(CONTROLS, "control", name)] = True
    statuses = np.zeros(shape, np.uintc)
    _call(function, rows, _count(rows), table, len(wanted), is_free, statuses)
    return Solution(rows, statuses)
