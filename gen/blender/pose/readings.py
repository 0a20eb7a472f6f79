"""Blender's values of the outputs in the test poses."""

import numpy as np

from ..find.outputs import Coordinate, Output
from ..find.space import RigSpace
from ..support import frames
from ..support.arrays import Array
from ..support.floats import short
from ..support.jsontext import Json
from ..support.report import Report, quoted
from .poser import Poser
from .poses import Sample
from .sampling import Sampler
from .stage import stand_in

# A quarter of what the self-test allows: by unit, and as a share of a plain number's size.
_STEADY = {"m": 2.5e-5, "rad": 4e-5, "deg": 2.5e-3, "1": 2.5e-5}
_FLOAT_STEPS = 4e-7


def _value(output: Output, space: RigSpace) -> float:
    if isinstance(subject := output.subject, Coordinate):
        return frames.carry(space.from_world, subject.part.world_frame()[3])[subject.axis]
    return stand_in(subject.prop).number()


def _values_around(
    poser: Poser, sampler: Sampler, values: list[float], outputs: list[Output], space: RigSpace
) -> Array:
    """In rows: at the pose, and then in ways that should make no difference."""

    def read() -> list[float]:
        return [_value(output, space) for output in outputs]

    def read_at(others: list[float]) -> list[float]:
        poser.evaluate(others)
        return read()

    rows = [read_at(values)]
    rows.append(rows[0] if poser.unsnapped() is None else read())
    rows += map(read_at, sampler.nudges(values))
    # Smooth motion cancels in the mean of two opposite strides, and rounding does not.
    return np.array([*rows, np.mean(list(map(read_at, sampler.strides(values))), axis=0)])


def read_outputs(
    poser: Poser, samples: list[Sample], outputs: list[Output], space: RigSpace, report: Report
) -> dict[Sample, Json]:
    """A value is left out of a pose in which Blender's rounding decides it, as on a step."""
    if not (outputs and samples):
        return {}
    sampler = Sampler(poser.controls, "outputs", 0)
    with np.errstate(all="ignore"):
        around = np.array([_values_around(poser, sampler, each.values, outputs, space) for each in samples])
        values, sizes = around[:, 0], abs(around[:, 0])
        scales = np.where(
            [each.unit == "1" for each in outputs],
            np.maximum(sizes, np.maximum(np.median(sizes, axis=0), 1)),
            1,
        )
        limits = np.maximum(scales * [_STEADY[each.unit] for each in outputs], _FLOAT_STEPS * sizes)
        is_steady = abs(around - values[:, None]).max(axis=1) <= limits
    for output, count in zip(outputs, is_steady.sum(axis=0), strict=True):
        if 2 * count < len(samples):
            cause = f"only {count} of {len(samples)} poses test it; in the rest Blender's value is unsteady"
            report.warning(f"output {quoted(output.name)}", cause)
    return {
        sample: {outputs[at].name: short(row[at]) for at in np.flatnonzero(steady)}
        for sample, row, steady in zip(samples, values.tolist(), is_steady, strict=True)
    }
