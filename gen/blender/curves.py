"""F-curves, of drivers and of actions."""

from typing import Any

from .floats import short
from .jsontext import Json, without_defaults
from .report import UnsupportedError

IDENTITY_CURVE: Json = {"polynomial": [0.0, 1.0]}


def _polynomial(generator: Any) -> list[float]:
    numbers = list(generator.coefficients)
    if generator.mode == "POLYNOMIAL":
        return numbers[: generator.poly_order + 1]
    expanded = [1.0]
    for at in range(generator.poly_order):
        gain, offset = numbers[2 * at : 2 * at + 2]
        expanded = [offset * own + gain * lower for own, lower in zip([*expanded, 0], [0, *expanded], strict=True)]
    return expanded


def _is_plain_generator(modifier: Any) -> bool:
    is_partial = modifier.use_restricted_range or (modifier.use_influence and modifier.influence != 1)
    return modifier.type == "GENERATOR" and not (modifier.use_additive or is_partial)


def _key(key: Any, is_last: bool) -> Json:
    interpolation = key.interpolation
    if interpolation not in ("BEZIER", "LINEAR", "CONSTANT"):
        if not is_last:
            raise UnsupportedError(
                f"the key at {key.co[0]:g} has {interpolation} interpolation; use Bezier, Linear or Constant"
            )
        interpolation = "BEZIER"  # beyond the last key, an easing extrapolates along the handle too
    at, left, right = ([short(n) for n in point] for point in (key.co, key.handle_left, key.handle_right))
    entries = {"at": at, "left": left, "right": right, "interpolation": interpolation}
    return without_defaults(entries, {"left": at, "right": at, "interpolation": "BEZIER"})


def curve_json(curve: Any, frames: tuple[float, float] | None = None) -> Json:
    """Raises UnsupportedError. `frames`, if given, is the only stretch that will be sampled."""
    modifiers = [modifier for modifier in curve.modifiers if not modifier.mute and modifier.is_valid]
    keys = list(curve.keyframe_points)
    if frames and keys and keys[0].co[0] <= frames[0] and frames[1] <= keys[-1].co[0]:
        modifiers = [modifier for modifier in modifiers if modifier.type != "CYCLES"]
    if modifiers and _is_plain_generator(modifiers[-1]) and all(each.type != "STEPPED" for each in modifiers):
        return {"polynomial": [short(n) for n in _polynomial(modifiers[-1])]}
    if modifiers:
        kinds = ", ".join(modifier.type for modifier in modifiers)
        raise UnsupportedError(
            f"the F-curve has a modifier ({kinds}), and only a Generator that replaces the whole curve is supported;"
            " remove it, or bake it to keys"
        )
    if len(curve.sampled_points):
        raise UnsupportedError("the F-curve is baked to samples; convert them to keys")
    if not keys:
        return IDENTITY_CURVE
    entries = [_key(key, at == len(keys) - 1) for at, key in enumerate(keys)]
    return without_defaults({"keys": entries, "extrapolation": curve.extrapolation}, {"extrapolation": "CONSTANT"})
