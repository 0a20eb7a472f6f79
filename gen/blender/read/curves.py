"""F-curves, of drivers and of actions."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any

from ..support.floats import short
from ..support.jsontext import Json, without_defaults
from ..support.report import UnsupportedError
from ..support.rules import DEFAULTS

IDENTITY_CURVE: Json = {"polynomial": [0.0, 1.0]}

_PROBES = 97  # a prime, so that they do not keep step with a cycle
_HANDLE_ROUNDING = 1e-6  # of a slope: Blender keeps handles in float
_EASING_SETTINGS = {"BACK": ("back",), "ELASTIC": ("amplitude", "period")}


def polynomial_of(generator: Any) -> list[float]:
    numbers = list(generator.coefficients)
    if generator.mode == "POLYNOMIAL":
        return numbers[: generator.poly_order + 1]
    expanded = [1.0]
    for at in range(generator.poly_order):
        gain, offset = numbers[2 * at : 2 * at + 2]
        expanded = [
            offset * own + gain * lower for own, lower in zip([*expanded, 0], [0, *expanded], strict=True)
        ]
    return expanded


def _wave(generator: Any) -> Json:
    phase = short(generator.phase_offset) + (math.pi / 2 if generator.function_type == "COS" else 0)
    numbers = map(short, (generator.amplitude, generator.phase_multiplier, generator.value_offset))
    return {"wave": dict(zip(("amplitude", "rate", "offset"), numbers, strict=True)) | {"phase": phase}}


def live_modifiers(curve: Any) -> list[Any]:
    return [modifier for modifier in curve.modifiers if not modifier.mute and modifier.is_valid]


def acts_fully(modifier: Any) -> bool:
    return not (modifier.use_restricted_range or (modifier.use_influence and modifier.influence != 1))


def _key(key: Any) -> Json:
    at, left, right = ([short(n) for n in point] for point in (key.co, key.handle_left, key.handle_right))
    entries = {"at": at, "left": left, "right": right, "interpolation": key.interpolation}
    if key.interpolation not in ("BEZIER", "LINEAR", "CONSTANT"):
        entries["easing"] = key.easing
        entries |= {name: short(getattr(key, name)) for name in _EASING_SETTINGS.get(key.interpolation, ())}
    return without_defaults(entries, DEFAULTS["key"] | {"left": at, "right": at})


def _slope(start: Sequence[float], end: Sequence[float]) -> float:
    return (end[1] - start[1]) / (end[0] - start[0]) if end[0] != start[0] else math.nan


def straight_line(curve: Any) -> Json | None:
    """The polynomial of a curve whose keys and extrapolation make one line, as a new driver's do."""
    keys = curve.keyframe_points
    if len(keys) < 2 or curve.extrapolation != "LINEAR" or live_modifiers(curve):
        return None
    if any(key.interpolation not in ("BEZIER", "LINEAR") for key in keys):
        return None
    slopes = [_slope(key.co, after.co) for key, after in pairwise(keys)]
    for key, after in ((keys[0], keys[0]), *pairwise(keys), (keys[-1], keys[-1])):
        if key.interpolation == "BEZIER":
            slopes += [_slope(key.co, key.handle_right), _slope(after.handle_left, after.co)]
    gain = _slope(keys[0].co, keys[-1].co)
    if not all(math.isclose(slope, gain, rel_tol=_HANDLE_ROUNDING) for slope in slopes):
        return None
    return {"polynomial": [keys[0].co[1] - gain * keys[0].co[0], gain]}


def _only_steps(curve: Any) -> bool:
    """Keys that were inserted on a checkbox or a menu hold whatever their interpolation says, by a flag that
    Python cannot read.
    """
    points = [key.co for key in curve.keyframe_points]
    probes = [
        (x + (after - x) * share, y) for (x, y), (after, _) in pairwise(points) for share in (0.3, 0.6, 0.99)
    ]
    if not live_modifiers(curve):
        probes += [(points[0][0] - 1e4, points[0][1]), (points[-1][0] + 1e4, points[-1][1])]
    return all(curve.evaluate(x) == math.floor(y + 0.5) for x, y in probes)


def curve_json(curve: Any, is_whole: bool = False) -> Json:
    """`is_whole` says that its property is no float. Raises UnsupportedError."""
    modifiers = live_modifiers(curve)
    kinds = [modifier.type if acts_fully(modifier) else f"partial {modifier.type}" for modifier in modifiers]
    if kinds == ["GENERATOR"] and not modifiers[0].use_additive:
        return {"polynomial": [short(n) for n in polynomial_of(modifiers[0])]}
    if (
        kinds == ["FNGENERATOR"]
        and not modifiers[0].use_additive
        and modifiers[0].function_type in ("SIN", "COS")
    ):
        return _wave(modifiers[0])
    if kinds not in ([], ["CYCLES"]):
        raise UnsupportedError(
            f"the F-curve's modifiers ({', '.join(kinds)}) are not supported, only one Cycles, or one"
            " Generator, Sine or Cosine that replaces the curve; remove them, or bake them to keys"
        )
    return keys_json(curve, modifiers[0] if modifiers else None, is_whole)


def keys_json(curve: Any, cycles: Any, is_whole: bool = False) -> Json:
    """With no modifier but `cycles`, which may be None."""
    if len(curve.sampled_points):
        raise UnsupportedError("the F-curve is baked to samples; convert them to keys")
    if not len(curve.keyframe_points):
        return IDENTITY_CURVE
    entries = {"keys": [_key(key) for key in curve.keyframe_points], "extrapolation": curve.extrapolation}
    if is_whole and _only_steps(curve):
        entries = {"keys": [{"at": key["at"], "interpolation": "CONSTANT"} for key in entries["keys"]]}
    if cycles:
        settings = {name: getattr(cycles, name) for name in DEFAULTS["cycles"]}
        entries["cycles"] = without_defaults(settings, DEFAULTS["cycles"])
    return without_defaults(entries, DEFAULTS["curve"])


def samples_json(values: list[float], start: float, step: float, holds: bool) -> Json:
    """Equal values at either end are left out, since the curve holds its ends."""
    first, last = 0, len(values) - 1
    while last > first and values[last - 1] == values[last]:
        last -= 1
    while first < last and values[first + 1] == values[first]:
        first += 1
    entries = {
        "start": start + first * step,
        "step": step,
        "interpolation": "CONSTANT" if holds else "LINEAR",
    }
    kept = [short(value) for value in values[first : last + 1]]
    return without_defaults(entries, DEFAULTS["samples"]) | {"samples": kept}


def goes_past_keys(curve: Any) -> bool:
    return bool(live_modifiers(curve)) or curve.extrapolation == "LINEAR"


def only_repeats(curve: Any) -> bool:
    """After its last key it plays its keys again as they are, without end."""
    return [
        (each.type, getattr(each, "mode_after", None), getattr(each, "cycles_after", 0))
        for each in live_modifiers(curve)
    ] == [("CYCLES", "REPEAT", 0)]


def _leaves_level(key: Any, after: Any) -> bool:
    """Whether a segment moves, although its keys are level."""
    handles = (key.handle_right[1], after.handle_left[1])
    is_curved = key.interpolation == "ELASTIC" or (
        key.interpolation == "BEZIER" and handles != (key.co[1],) * 2
    )
    return bool(key.co[1] == after.co[1] and is_curved)


def values_reached(curve: Any, spans: Iterable[Sequence[float]]) -> list[float]:
    """The keys' values, and samples wherever the keys do not tell: within `spans`, which are frames."""
    keys = list(curve.keyframe_points)
    values = [point.co[1] for point in keys or curve.sampled_points]
    for key, after in pairwise(keys):
        if _leaves_level(key, after):
            values += [curve.evaluate(key.co[0] + (after.co[0] - key.co[0]) * share) for share in (0.3, 0.7)]
    if goes_past_keys(curve) or not values:
        for start, end in spans:
            values += [curve.evaluate(start + (end - start) * at / _PROBES) for at in range(_PROBES + 1)]
    return values
