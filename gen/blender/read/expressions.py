"""The text of a scripted driver."""

import ast
import keyword
import math
import re
from collections.abc import Container
from typing import Any

from ..support.report import UnsupportedError, quoted

_PYTHON_NAMES = {"abs", "min", "max", "round", "int", "float", "bool", "sum", "all", "any", "len"}
_MATHS = {
    *(name for name in dir(math) if not name.startswith("_")),
    *_PYTHON_NAMES,
    "lerp",
    "clamp",
    "smoothstep",
}
_WORD = re.compile(r"\b[^\W\d]\w*")
_BLENDER_NAMES = {"self", "bpy", "depsgraph"}
_REFUSED_SYNTAX: dict[Any, str] = {
    ast.Attribute: "reads a Python attribute; read the value through a variable",
    ast.Dict | ast.Set: "has a dictionary or a set; use a list, as in [a, b][int(v)]",
    ast.Slice | ast.Starred: "takes a list apart; write its items out",
    ast.Is | ast.IsNot: 'compares with "is"; use == or !=',
    ast.Lambda | ast.NamedExpr | ast.comprehension: "defines a name of its own; write that part out",
}


def _parts(expression: str) -> list[ast.AST]:
    try:
        return list(ast.walk(ast.parse(expression, mode="eval")))
    except (SyntaxError, ValueError):
        raise UnsupportedError(
            f"dead driver: {quoted(expression)} is not an expression; correct it"
        ) from None


def names_used(expression: str, variables: Container[str], is_simple: bool) -> set[str]:
    """Raises UnsupportedError for what is more than maths."""
    if is_simple:  # not Python's to judge: a variable may be named like one of its keywords
        return set(_WORD.findall(expression))
    parts, text = _parts(expression), quoted(expression)
    names = {part.id for part in parts if isinstance(part, ast.Name)}
    unknown = sorted(name for name in names - _MATHS - {"frame"} if name not in variables)
    if reached := _BLENDER_NAMES.intersection(unknown):
        raise UnsupportedError(
            f"{text} uses {quoted(min(reached))}; read the value through a variable instead"
        )
    if unknown:
        raise UnsupportedError(
            f"{text} uses {', '.join(map(quoted, unknown))}, which is neither a variable"
            " nor built-in maths; add the variable, or write the Python function out in the expression"
        )
    for kinds, cause in _REFUSED_SYNTAX.items():
        if any(isinstance(part, kinds) for part in parts):
            raise UnsupportedError(f"{text} {cause}")
    if any(isinstance(part, ast.Constant) and not isinstance(part.value, int | float) for part in parts):
        raise UnsupportedError(f"{text} has a value that is no real number; use numbers only")
    return names


def is_constant_for_good(settings: Any) -> bool:
    """A driver that reads nothing, and that a variable with no target stops after its first value."""
    variables = [each for each in settings.variables if each.type != "CONTEXT_PROP"]
    if settings.type != "SCRIPTED" or all(target.id for each in variables for target in each.targets):
        return False
    words = set(_WORD.findall(settings.expression))
    return words <= {*_MATHS, *keyword.kwlist} and words.isdisjoint(settings.variables.keys())
