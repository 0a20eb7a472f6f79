"""A driver's stack of F-curve modifiers, as expressions around its keys."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from ..support.floats import short
from ..support.jsontext import Json
from ..support.report import UnsupportedError
from .curves import acts_fully, curve_json, keys_json, live_modifiers, polynomial_of

# Each gives the function of `a`, and where Blender lets that have a value.
_FUNCTIONS = {
    "SIN": ("sin({a})", None),
    "COS": ("cos({a})", None),
    "TAN": ("tan({a})", None),
    "SQRT": ("sqrt({a})", "{a} > 0"),
    "LN": ("log({a})", "{a} > 1"),
    "SINC": ("(sin(pi*{a})/(pi*{a}) if abs({a}) >= 1e-4 else 1)", None),
}

_REMEDIES = {
    "CYCLES": " in part or after another; put it first, at full influence and with no restricted range",
    "NOISE": " on a driver; add a few sines to the expression instead, or put the noise on a control's keys",
}


@dataclass
class Stack:
    """The input passes through `before`, as x, and then through the curve. Each of `after` then makes a new
    value from that x and the value y so far. With no keys, the first y is `keyless`, of the input as it came.
    """

    curve: Json
    before: list[str] = field(default_factory=list)
    after: list[str] = field(default_factory=list)
    keyless: str | None = None
    cycled: Json | None = None  # the curve that takes x back between the keys, for `after`


def _number(value: float) -> str:
    return f"({short(value)!r})" if value < 0 else repr(short(value))


def _limited(name: str, modifier: Any) -> str:
    """The maximum wins where the two cross."""
    text = name
    for end, function in (("min", "max"), ("max", "min")):
        if getattr(modifier, f"use_{end}_{name}"):
            text = f"{function}({text}, {_number(getattr(modifier, f'{end}_{name}'))})"
    return text


def _stepped(modifier: Any) -> str:
    step, offset = _number(modifier.frame_step), _number(modifier.frame_offset)
    outside = [f"x < {_number(modifier.frame_start)}"] if modifier.use_frame_start else []
    outside += [f"x > {_number(modifier.frame_end)}"] if modifier.use_frame_end else []
    text = f"trunc((x - {offset})/{step})*{step} + {offset}"
    return f"x if {' or '.join(outside)} else {text}" if outside else text


def _generated(modifier: Any) -> str:
    text = "0"
    for coefficient in reversed(polynomial_of(modifier)):
        text = f"({text})*x + {_number(coefficient)}"
    return f"y + {text}" if modifier.use_additive else text


def _built_in(modifier: Any) -> str:
    argument = f"({_number(modifier.phase_multiplier)}*x + {_number(modifier.phase_offset)})"
    function, domain = _FUNCTIONS[modifier.function_type]
    text = f"{_number(modifier.amplitude)}*{function} + {_number(modifier.value_offset)}"
    text = f"{text} if {domain} else 0" if domain else text
    return ("y + ({})" if modifier.use_additive else "{}").format(text.format(a=argument))


def _enveloped(modifier: Any) -> str:
    points = list(modifier.control_points)
    if not points:
        return "y"

    def edge(side: str) -> str:
        terms = [_number(getattr(points[0], side))]
        for start, end in pairwise(points):
            share = f"clamp((x - {_number(start.frame)})/{_number(end.frame - start.frame)})"
            terms.append(f"{_number(getattr(end, side) - getattr(start, side))}*{share}")
        return " + ".join(terms)

    low, width = modifier.reference_value + modifier.default_min, modifier.default_max - modifier.default_min
    return f"lerp({edge('min')}, {edge('max')}, (y - {_number(low)})/{_number(width)})"


def _range_of(modifier: Any) -> tuple[float, float]:
    """A Stepped modifier hides these two behind settings of its own."""
    if modifier.type == "STEPPED":
        raise UnsupportedError(
            "a Stepped modifier cannot have Restrict Frame Range; use its own Start and End"
        )
    return modifier.frame_start, modifier.frame_end


def _weighted(modifier: Any, name: str, text: str) -> str:
    if acts_fully(modifier):
        return text
    weight = _number(modifier.influence if modifier.use_influence else 1)
    if not modifier.use_restricted_range:
        return f"lerp({name}, {text}, {weight})"
    start, end = map(_number, _range_of(modifier))
    ramp = "1"
    if modifier.blend_out:
        ramp = f"min(({end} - x)/{_number(modifier.blend_out)}, 1)"
    if modifier.blend_in:
        rise = f"(x - {start})/{_number(modifier.blend_in)}"
        ramp = f"({rise} if {rise} <= 1 else {ramp})"
    return f"lerp({name}, {text}, {weight}*{ramp}) if {start} <= x <= {end} else {name}"


_Formulas = dict[str, Callable[[Any], str]]
_OF_INPUT: _Formulas = {"STEPPED": _stepped, "LIMITS": lambda modifier: _limited("x", modifier)}
_OF_VALUE: _Formulas = {
    "GENERATOR": _generated,
    "FNGENERATOR": _built_in,
    "ENVELOPE": _enveloped,
    "LIMITS": lambda modifier: _limited("y", modifier),
}


def _cycled_input(curve: Json) -> Json:
    ends = [{"at": [curve["keys"][at]["at"][0]] * 2, "interpolation": "LINEAR"} for at in (0, -1)]
    cycles = {
        name: "REPEAT" if value == "REPEAT_OFFSET" else value
        for name, value in curve.get("cycles", {}).items()
    }
    return {"keys": ends, "extrapolation": "LINEAR", "cycles": cycles}


def read_stack(curve: Any) -> Stack:
    """Raises UnsupportedError."""
    try:
        return Stack(curve_json(curve))
    except UnsupportedError:
        modifiers = live_modifiers(curve)
    cycles = (
        modifiers.pop(0) if modifiers and modifiers[0].type == "CYCLES" and acts_fully(modifiers[0]) else None
    )
    if refused := [each.type for each in modifiers if each.type not in _OF_INPUT | _OF_VALUE]:
        remedy = _REMEDIES.get(refused[0], "; remove it, or bake it to keys")
        raise UnsupportedError(f"the F-curve's modifier {refused[0]} is not supported{remedy}")
    stack = Stack(keys_json(curve, cycles))
    stack.before = [
        _weighted(each, "x", _OF_INPUT[each.type](each)) for each in modifiers[::-1] if each.type in _OF_INPUT
    ]
    stack.after = [
        _weighted(each, "y", _OF_VALUE[each.type](each)) for each in modifiers if each.type in _OF_VALUE
    ]
    stack.before = [text for text in stack.before if text != "x"]
    if cycles and len(curve.keyframe_points) > 1:
        stack.cycled = _cycled_input(stack.curve)
    if not len(curve.keyframe_points):
        ranges = [map(_number, _range_of(each)) for each in curve.modifiers if each.use_restricted_range]
        inside = " and ".join(f"{start} <= x <= {end}" for start, end in ranges)
        stack.keyless = f"x if {inside} else 0" if inside else "x"
    return stack
