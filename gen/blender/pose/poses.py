"""Test poses: control values with Blender's own answer, checked to be worth comparing against."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from ..find.exclusions import Fault
from ..support.arrays import Array, lengths
from ..support.report import Report
from .blends import is_on_a_brink
from .poser import Poser
from .probes import faults_of, probe_values
from .reader import Pose
from .sampling import Sampler, shake

Tick = Callable[[], None]

_ILL_CONDITIONED = 0.25  # of the tolerance
_SNAPPED = 0.05  # likewise; less than this is the noise of a Bezier segment
_JUMP = 100  # likewise; more than this is a step, and no rounding
_WARY_NUDGES = (1, 2, 3, 4, 5, 6, 7, 8)  # steps of a float
_SHAKES = 8
_FARTHEST = 100  # metres
# Later redraws stay nearer the defaults: by a share of the way, to get off a step at the end of a range,
# and then within a distance, to get out of huge angles. Small values keep at least half of their travel.
_REDRAWS = (
    *((share, math.inf) for share in (1.0, 1.0, 1.0, 0.97, 0.9, 0.7, 0.5)),
    *((0.9, distance) for distance in (1e5, 1e4, 1e3, 100.0, 30.0, 10.0, 3.0)),
)
_HISTORY = (
    "the pose depends on history, through a dependency cycle. If two cylinder halves aim at each"
    " other, add a pin (a bone or an Empty) to the part at each end, and aim at the far pin"
)


@dataclass(frozen=True, eq=False)
class Sample:
    values: list[float]
    pose: Pose
    noise: float = 0.0  # how far a nudge moves the pose, in tolerances
    is_snapped: bool = False  # a driver's input lies in the band around a key of its straight curve

    @property
    def is_sound(self) -> bool:
        return self.noise <= _ILL_CONDITIONED and not self.is_snapped


@dataclass
class Samples:
    probes: list[Sample]  # the defaults, then a few mixes
    kept: list[Sample] = field(default_factory=list)
    redrawn: list[Sample] = field(default_factory=list)  # for each pose that was, its first draw

    @property
    def unsteady(self) -> int:
        return sum(sample.noise > _ILL_CONDITIONED for sample in self.kept)


def _is_snapped(poser: Poser, pose: Pose) -> bool:
    straight = poser.unsnapped()
    return straight is not None and poser.reader.difference(pose, straight) > _SNAPPED


def _measure(poser: Poser, sampler: Sampler, values: list[float], is_wary: bool) -> Sample:
    pose, difference = poser.evaluate(values), poser.reader.difference
    if is_on_a_brink(poser, pose):
        return Sample(values, pose, math.inf)
    is_snapped = _is_snapped(poser, pose)
    # IK can magnify its own rounding, which a nudge of the values does not always stir.
    shakes = [shake(len(poser.ik_starts), at) for at in range(_SHAKES if poser.ik_starts else 0)]
    others = [*map(poser.shaken, shakes), *map(poser.evaluate, sampler.nudges(values))]
    noise = max(difference(pose, other) for other in others)
    for steps in _WARY_NUDGES if is_wary else _WARY_NUDGES[:1]:
        for nudged in sampler.nudges(values, steps) if is_wary and noise <= _ILL_CONDITIONED else ():
            noise = max(noise, difference(pose, poser.evaluate(nudged)) / steps)
        if poser.measures_frames and noise <= _ILL_CONDITIONED:
            # Smooth motion cancels in the mean of two opposite strides, and rounding does not.
            ahead, behind = map(poser.evaluate, sampler.strides(values, steps))
            noise = max(noise, difference(pose, (ahead + behind) / 2))
    return Sample(values, pose, noise, is_snapped)


def _draw(poser: Poser, sampler: Sampler, at: int, is_wary: bool) -> tuple[Sample, list[Sample]]:
    """A well-conditioned pose, or else the best of the first three, and the draws rejected."""
    rejected: list[Sample] = []
    for attempt, (share, distance) in enumerate(_REDRAWS):
        sample = _measure(poser, sampler, sampler.draw(at, attempt, share, distance), is_wary)
        if sample.is_sound:
            return sample, rejected
        rejected.append(sample)
        poser.doubt_settling()
    return min(rejected[:3], key=lambda each: each.noise), rejected


def _defaults_are_unsound(poser: Poser, sampler: Sampler) -> bool:
    """A measured angle is often 0 there, where Blender's is noise. Defaults on a driver's step are kept."""
    if not poser.measures_frames:
        return _is_snapped(poser, poser.evaluate(poser.defaults))
    sample = _measure(poser, sampler, poser.defaults, is_wary=True)
    return sample.is_snapped or _ILL_CONDITIONED < sample.noise < _JUMP


def take_probes(poser: Poser) -> Samples:
    return Samples(
        [Sample(values, poser.evaluate(values)) for values in (poser.defaults, *probe_values(poser))]
    )


def draw_poses(poser: Poser, samples: Samples, count: int, seed: int, tick: Tick) -> None:
    """The defaults, the ends of every range, and random mixes. A rig without controls has one pose.

    Where rounding picks one of two answers, two nudges often agree by luck. So once a nudge has moved any
    pose beyond the tolerance, every pose gets more of them.
    """
    sampler = Sampler(poser.controls, seed, count)
    is_redrawn = poser.controls and _defaults_are_unsound(poser, sampler)
    (samples.redrawn if is_redrawn else samples.kept).extend(samples.probes[: min(count, 1)])
    draws = []
    for at in range(count - len(samples.kept) if poser.controls else 0):
        draws.append(_draw(poser, sampler, at, is_wary=False))
        tick()
    if any(each.noise > 1 for _, rejected in draws for each in rejected):
        for at, (sample, rejected) in enumerate(draws):
            if (
                sample.is_sound
                and not (wary := _measure(poser, sampler, sample.values, is_wary=True)).is_sound
            ):
                draws[at] = _draw(poser, sampler, at, is_wary=True)[0], [*rejected, wary]
            tick()
    samples.kept += [sample for sample, _ in draws]
    samples.redrawn += [rejected[0] for sample, rejected in draws if rejected and sample is not rejected[0]]


def history_faults(poser: Poser, samples: list[Sample], watch: Callable[[Sample], None]) -> list[Fault]:
    """Evaluates the poses again in the opposite order. `watch` is called while Blender shows each."""
    is_unsteady: Array = np.zeros(len(poser.reader.parts), bool)
    for sample in reversed(samples):
        shares = poser.reader.differences(sample.pose, poser.evaluate(sample.values))
        is_unsteady |= (shares > _ILL_CONDITIONED) & np.isfinite(shares)
        watch(sample)
    return faults_of(poser, is_unsteady, _HISTORY)


def overflow_faults(poser: Poser, samples: list[Sample]) -> list[Fault]:
    is_finite = np.all([np.isfinite(sample.pose).all(axis=(1, 2)) for sample in samples], axis=0)
    cause = "Blender's own pose is not finite; look for a scale of 0 or a driver's overflow"
    return faults_of(poser, ~is_finite, cause)


def distance_faults(poser: Poser, samples: list[Sample]) -> list[Fault]:
    """For scenery, whose rounding would otherwise fail the machine's self-test."""
    reach = np.max([lengths(sample.pose[:, :3, 3]) for sample in samples], axis=0)
    cause = f"it goes over {_FARTHEST} m from the rig, too far for the tolerance; export it by itself"
    return faults_of(poser, reach > _FARTHEST, cause)


def report_noise(samples: Samples, report: Report) -> None:
    count = len(samples.kept)
    if samples.redrawn:
        report.note(
            "test poses", f"{len(samples.redrawn)} of {count} redrawn, as Blender's own answer was unsteady"
        )
    if noisy := samples.unsteady:
        report.warning(
            "test poses",
            f"Blender's own rounding is near the tolerance in {noisy} of {count}, so the self-test"
            " may fail; look for a rig far from the origin or hundreds of units across, an IK chain that"
            " lies straight, or a partial influence between rotations half a turn apart",
        )
