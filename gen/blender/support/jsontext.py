"""A map as text that reads and diffs well."""

import json
from typing import Any

Json = dict[str, Any]

_WIDTH = 120
_encode = json.JSONEncoder(ensure_ascii=False, allow_nan=False).encode


def without_defaults(entries: Json, defaults: Json) -> Json:
    """Drops the entries that hold their default, None, or an empty list or object."""
    return {key: value for key, value in entries.items() if value not in (None, [], {}, defaults.get(key))}


def _one_line(value: Any) -> str:
    if isinstance(value, float) and abs(value) < 1e15:
        return str(int(value)) if value.is_integer() else repr(value)
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_encode(key)}: {_one_line(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_one_line, value)) + "]"
    return _encode(value)


def _lines(value: Any, indent: str, label: str, unfold: int) -> str:
    """`unfold` is how many levels get an entry a line, however short they are."""
    is_object = isinstance(value, dict)
    nests = is_object or (isinstance(value, list) and not set(map(type, value)) <= {int, float, bool})
    if not nests or not value:
        return indent + label + _one_line(value)
    if unfold <= 0 and len(line := indent + label + _one_line(value)) < _WIDTH:
        return line
    inner = indent + "  "
    if is_object and unfold == 1 and label == '"bones": ':
        # Most of a map is the numbers of its poses, so each bone's take one call.
        rows = (repr(numbers).replace(".0,", ",").replace(".0]", "]") for numbers in value.values())
        entries = [f"{inner}{_encode(name)}: {row}" for name, row in zip(value, rows, strict=True)]
    elif is_object:
        entries = [_lines(item, inner, _one_line(key) + ": ", unfold - 1) for key, item in value.items()]
    else:
        entries = [_lines(item, inner, "", unfold - 1) for item in value]
    opening, closing = "{}" if is_object else "[]"
    return f"{indent}{label}{opening}\n" + ",\n".join(entries) + f"\n{indent}{closing}"


def entry_texts(rig_map: Json) -> dict[str, str]:
    """Each key's own lines."""
    return {
        key: _lines(value, "  ", _encode(key) + ": ", 3 if key.endswith("_poses") else 1)
        for key, value in rig_map.items()
    }


def joined_text(entries: dict[str, str]) -> str:
    return "{\n" + ",\n".join(entries.values()) + "\n}\n"


def map_text(rig_map: Json) -> str:
    return joined_text(entry_texts(rig_map))
