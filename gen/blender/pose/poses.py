"""Test poses: control values with Blender's own answer, checked to be worth comparing against."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import bpy

from ..find.controls import Control
from ..find.layout import Layout
from ..support import frames
from ..support.jsontext import Json
from ..support.report import Report, listed, quoted
from .blends import blend_error
from .poser import Pose, Poser
from .sampling import Pins, Sampler, plan_ends

Progress = Callable[[int, int], None]

_ILL_CONDITIONED = 0.25  # of the tolerance
_WARY_NUDGES = (1, 2, 3, 4, 5, 6, 7, 8)  # steps of a float
_PROBES = 8
_SHAKES = 8
# Later redraws stay nearer the defaults: by a share of the way, to get off a step at the end of a range,
# and then within a distance, to get out of huge angles. Small values keep at least half of their travel.
_REDRAWS = (
    *((share, math.inf) for share in (1.0, 1.0, 1.0, 0.97, 0.9, 0.7, 0.5)),
    *((0.9, distance) for distance in (1e5, 1e4, 1e3, 100.0, 30.0, 10.0, 3.0)),
)


@dataclass(frozen=True)
class Sample:
    values: list[float]
    pose: Pose
    noise: float = 0.0  # how far a nudge of the values moves the pose, in tolerances


def measure(poser: Poser, sampler: Sampler, values: list[float], is_wary: bool = False) -> Sample:
    pose = poser.evaluate(values)
    distortion = blend_error(poser, pose)
    # IK can magnify its own rounding, which a nudge of the values does not always stir.
    shakes = [sampler.shake(len(poser.ik_starts)) for _ in range(_SHAKES if poser.ik_starts else 0)]
    others = [*map(poser.shaken, shakes), *map(poser.evaluate, sampler.nudges(values))]
    noise = max(distortion, *(poser.difference(pose, other) for other in others))
    for steps in _WARY_NUDGES if is_wary else ():
        for nudged in sampler.nudges(values, steps) if noise <= _ILL_CONDITIONED else ():
            noise = max(noise, poser.difference(pose, poser.evaluate(nudged)) / steps)
    return Sample(values, pose, noise)


def draw_sample(poser: Poser, sampler: Sampler, pins: Pins, is_wary: bool) -> tuple[Sample, list[Sample]]:
    """A well-conditioned pose, or else the best of the first three, and the draws rejected."""
    rejected: list[Sample] = []
    for share, distance in _REDRAWS:
        sample = measure(poser, sampler, sampler.draw(pins, share, distance), is_wary)
        if sample.noise <= _ILL_CONDITIONED:
            return sample, rejected
        rejected.append(sample)
    return min(rejected[:3], key=lambda each: each.noise), rejected


def draw_samples(
    poser: Poser, sampler: Sampler, plan: list[Pins], tick: Callable[[], None]
) -> tuple[list[Sample], int]:
    """A pose for each entry of the plan, and how many were redrawn.

    Where rounding picks one of two answers, two nudges often agree by luck. So once a nudge has moved any
    pose beyond the tolerance, every pose gets more of them.
    """
    draws = []
    for pins in plan:
        draws.append(draw_sample(poser, sampler, pins, is_wary=False))
        tick()
    if any(each.noise > 1 for _, rejected in draws for each in rejected):
        for at, (sample, _) in enumerate(draws):
            if sample.noise <= _ILL_CONDITIONED < measure(poser, sampler, sample.values, is_wary=True).noise:
                draws[at] = draw_sample(poser, sampler, plan[at], is_wary=True)[0], [sample]
    return [sample for sample, _ in draws], sum(bool(rejected) for _, rejected in draws)


def idle_controls(poser: Poser, suspects: list[Control]) -> list[Control]:
    """Those of `suspects` that move nothing, in any of a few random poses."""
    sampler, idle = Sampler(poser.controls, 0), suspects
    for _ in range(_PROBES):
        if not idle:
            break
        values = sampler.draw()
        pose = poser.evaluate(values)

        def moves(suspect: Control, values: list[float] = values, pose: Pose = pose) -> bool:
            at = poser.controls.index(suspect)
            end = max(suspect.range, key=lambda end: abs(end - values[at]))
            return poser.difference(pose, poser.evaluate([*values[:at], end, *values[at + 1 :]])) > 1

        idle = [suspect for suspect in idle if not moves(suspect)]
    poser.evaluate(poser.defaults)
    return idle


def check_drivers(poser: Poser, report: Report) -> None:
    """A driver is dead if it fails whatever the controls."""
    sampler = Sampler(poser.controls, 0)
    poser.evaluate(poser.defaults)
    for pins in plan_ends(len(poser.controls), 8 * _PROBES):
        if poser.dead_drivers():
            poser.evaluate(sampler.draw(pins))
    for driver in poser.dead_drivers():
        if driver.report.errors:
            continue
        text = quoted(driver.fcurve.driver.expression)
        cause = f"dead driver: Blender fails to evaluate {text} for every input; correct it"
        if bpy.app.autoexec_fail and not driver.fcurve.driver.is_simple_expression:
            cause += ", or if it needs Python scripts enabled and you trust the file, give --trust-scripts"
        report.error(driver.place, cause)


def check_history(poser: Poser, samples: list[Sample], report: Report, tick: Callable[[], None]) -> None:
    """Evaluates the poses again in the opposite order."""
    unsteady: set[int] = set()
    for sample in reversed(samples):
        shares = poser.differences(sample.pose, poser.evaluate(sample.values))
        unsteady |= {at for at, share in enumerate(shares) if _ILL_CONDITIONED < share < math.inf}
        tick()
    if unsteady:
        places = [poser.nodes[at].place for at in sorted(unsteady)]
        report.error(
            listed(places),
            "the pose depends on history, through a dependency cycle. If two cylinder halves aim at each"
            " other, add a pin (a bone or an Empty) to the part at each end, and aim at the far pin",
        )


def _check_finite(poser: Poser, samples: list[Sample], report: Report) -> None:
    for sample in samples:
        for node, frame in zip(poser.nodes, sample.pose, strict=True):
            if not frames.is_finite(frame):
                report.error(
                    node.place,
                    "Blender's own pose is not finite; look for a scale of 0 or a driver's overflow",
                )


def sample_poses(poser: Poser, count: int, seed: int, report: Report, progress: Progress) -> list[Sample]:
    """The defaults, the ends of every range, and random mixes. A rig without controls has one pose."""
    sampler = Sampler(poser.controls, seed)
    plan = plan_ends(len(poser.controls), max(count - 1, 0)) if poser.controls else []
    steps = iter(range(1, 2 * len(plan) + 2 * _PROBES + 2))
    total = 2 * max(len(plan), _PROBES if poser.controls else 0) + 1

    def tick() -> None:
        progress(next(steps), total)

    # A few poses come first, so that a rig that never settles is refused before any redrawing.
    samples = [Sample(poser.defaults, poser.evaluate(poser.defaults))]
    probes = [Sample(values := sampler.draw(), poser.evaluate(values)) for _ in range(_PROBES)]
    check_history(poser, samples + probes, report, lambda: None)
    if report.errors:
        return []
    drawn, redrawn = draw_samples(poser, sampler, plan, tick)
    samples += drawn
    check_history(poser, samples, report, tick)
    _check_finite(poser, samples, report)
    progress(total, total)

    if redrawn:
        report.note(
            "test poses", f"{redrawn} of {len(samples)} redrawn, as Blender's own answer was ill-conditioned"
        )
    if noisy := sum(sample.noise > _ILL_CONDITIONED for sample in samples):
        report.warning(
            "test poses",
            f"Blender's own rounding is near the tolerance in {noisy} of {len(samples)}, so the self-test"
            " may fail; look for a rig far from the origin or hundreds of units across, an IK chain that"
            " lies straight, or a partial influence between rotations half a turn apart",
        )
    return samples[:count]


def poses_json(samples: list[Sample], controls: list[Control], layout: Layout) -> list[Json]:
    rests = [
        (layout.names[node], frames.inverse(layout.rests[node]), layout.rests[node][3])
        for node in layout.bones
    ]
    return [
        {
            "controls": {
                each.name: n for each, n in zip(controls, sample.values, strict=True) if n != each.default
            },
            "bones": {
                name: frames.deformation_json(frames.product(frame, from_rest), head)
                for (name, from_rest, head), frame in zip(rests, sample.pose, strict=True)
            },
        }
        for sample in samples
    ]
