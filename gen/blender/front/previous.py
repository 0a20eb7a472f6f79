"""The map that an export replaces: its options are reused, and no edit to it is lost."""

import hashlib
import json
from collections.abc import Iterator
from dataclasses import asdict, fields, replace
from pathlib import Path
from typing import Any

from ..find.size import UNITS
from ..options import Options
from ..support.jsontext import Json, entry_texts, joined_text
from ..support.report import Report, listed, quoted

_POSES = ("test_poses", "redrawn_poses")
_LISTS = ("controls", "bones", "riders", "sockets", "outputs", "sequences")
_REMEDIES = {
    "controls": "set a property's range in its Edit Property dialog, and a handle's with rigc_handle",
    "sequences": "key the controls in an action, and give that a fake user",
    "sockets": "parent an Empty to the bone",
    "outputs": "give the rig a custom property with a driver, or give --measure",
    "part_groups": 'give the rig a custom property such as "rigc_parts:front"',
    "variants": 'give the rig a custom property such as "rigc_variant:green"',
    "asset": "give --asset",
    "test_poses": 'move poses of your own to "checks", which an export keeps',
}


def _parse(text: str | bytes) -> Any:
    """1 and 1.0 are one number."""
    return json.loads(text, parse_int=float)


def _is_carried_over(key: str) -> bool:
    """A person's own, which no .blend holds."""
    return key in ("$schema", "checks", "comment") or key.startswith("//")


def _hashes(rig_map: Json) -> dict[str, str]:
    """One for each key, blind to white space and to the order of keys."""
    return {
        key: hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]
        for key, value in rig_map.items()
        if key != "export" and not _is_carried_over(key)
    }


def _by_name(rig_map: Json, key: str) -> dict[str, Json]:
    entries = rig_map.get(key)
    named = [each for each in entries if isinstance(each, dict)] if isinstance(entries, list) else []
    return {str(each.get("name")): each for each in named}


def _range(control: Json) -> str:
    return " to ".join(str(end).removesuffix(".0") for end in (control.get("min", 0), control.get("max", 1)))


def _differences(old: Json, new: Json, key: str) -> Iterator[str]:
    before, after = _by_name(old, key), _by_name(new, key)
    changed = [name for name in after if name in before and after[name] != before[name]]
    ranges = [name for name in changed if key == "controls" and _range(before[name]) != _range(after[name])]
    for verb, names in (
        ("adds", [name for name in after if name not in before]),
        ("removes", [name for name in before if name not in after]),
        ("changes", [name for name in changed if name not in ranges]),
    ):
        if names:
            yield f"{verb} the {key if len(names) > 1 else key[:-1]} {listed(list(map(quoted, names)), 12)}"
    for name in ranges:
        yield f"changes the range of {quoted(name)} from {_range(before[name])}, to {_range(after[name])}"


def _stored_value(name: str, value: Any) -> Any:
    """Raises ValueError for what the option cannot hold."""
    default = getattr(Options, name)
    if (
        isinstance(default, tuple)
        and isinstance(value, list)
        and all(isinstance(each, str) for each in value)
    ):
        return tuple(value)
    if isinstance(default, bool) and isinstance(value, bool):
        return value
    if type(default) is int and isinstance(value, float) and value.is_integer() and value >= 0:
        return int(value)
    if default is None and isinstance(value, str) and (name != "unit" or value in UNITS):
        return value
    raise ValueError(name)


def _as_words(stored: dict[str, Any]) -> str:
    flags = {name: "--control" if name == "controls" else "--" + name.replace("_", "-") for name in stored}
    pairs = [
        (flags[name], each) for name, v in stored.items() for each in (v if isinstance(v, tuple) else [v])
    ]
    return " ".join(
        flag if each is True else f"{flag} {quoted(each) if isinstance(each, str) else each}"
        for flag, each in pairs
    )


class PreviousMap:
    def __init__(self, path: Path | None) -> None:
        self._place = f"map {quoted(path.name)}" if path else ""
        self.map: Json = {}
        try:
            found = _parse(path.read_bytes()) if path else None
        except (OSError, ValueError, RecursionError):
            found = None
        if isinstance(found, dict) and "format_version" in found and "bones" in found:
            self.map = found
        record = self.map.get("export")
        self._record: Json = record if isinstance(record, dict) else {}
        hashes = self._record.get("hashes")
        self._hashes: Json | None = hashes if isinstance(hashes, dict) else None
        self.loses_edits = False

    @property
    def has_hashes(self) -> bool:
        return self._hashes is not None

    def options(self, given: dict[str, Any], report: Report) -> Options:
        """The stored ones, with those `given` in their place. Things to leave out add up."""
        record, stored = self._record.get("options"), {}
        for name, value in record.items() if isinstance(record, dict) else ():
            try:
                if name not in [each.name for each in fields(Options)]:
                    raise ValueError(name)
                stored[name] = _stored_value(name, value)
            except ValueError:
                report.error(
                    self._place, f"its stored option {quoted(name)} is not valid; correct it, or give --fresh"
                )
        if reused := {
            name: value for name, value in stored.items() if name not in given or name == "leave_out"
        }:
            report.note(self._place, f"reusing its options: {_as_words(reused)} (--fresh would not)")
        leave_out = tuple(dict.fromkeys((*stored.get("leave_out", ()), *given.get("leave_out", ()))))
        return replace(Options(**(stored | given)), leave_out=leave_out)

    def _check_edits(self, new: Json, is_forced: bool, report: Report) -> None:
        old, written = self.map, self._hashes
        now = _hashes(old) if written is not None else {}
        for key in dict.fromkeys([*now, *(written or ())]):
            if now.get(key) != (written or {}).get(key) and old.get(key) != new.get(key):
                self.loses_edits = True
                loss = "; ".join(_differences(old, new, key)) if key in _LISTS else ""
                remedy = _REMEDIES.get(key, "make the same change to the rig")
                cause = f"{quoted(key)} was edited after its export, and this export {loss or 'replaces it'}"
                if is_forced:
                    report.note(self._place, cause)
                else:
                    advice = f"To keep the edit, put it in the .blend: {remedy}. To drop it, give --force"
                    report.error(self._place, f"{cause}. {advice}")

    def successor(
        self, rig_map: Json, options: Options, sources: Json, is_forced: bool, report: Report
    ) -> str:
        """The new map's text. Raises RefusalError if writing it would lose an edit."""
        texts = entry_texts(rig_map)
        new = _parse(joined_text(texts))  # as it will be read back: the text has no -0
        self._check_edits(new, is_forced, report)
        report.refuse_on_errors()
        changes = [change for key in _LISTS if self.map for change in _differences(self.map, new, key)]
        for change in changes:
            report.note(self._place, f"this export {change}")
        if self.map and not changes:
            report.note(
                self._place, "its controls, ranges, bones, sockets, outputs and sequences stay as they were"
            )

        stored = {name: value for name, value in asdict(options).items() if value != getattr(Options, name)}
        stored = {name: list(value) if isinstance(value, tuple) else value for name, value in stored.items()}
        own = entry_texts({key: value for key, value in self.map.items() if _is_carried_over(key)})
        record = entry_texts({"export": {"options": stored, "hashes": _hashes(new)} | sources})
        poses = {key: texts.pop(key) for key in _POSES if key in texts}
        return joined_text(
            {key: own.pop(key) for key in ["$schema"] if key in own} | texts | own | record | poses
        )
