"""The map's `outputs`."""

from ..find.controls import unit_by_name
from ..find.layout import Layout
from ..find.outputs import Coordinate, Output
from ..support.jsontext import Json, without_defaults
from .values import ValueWriter


def output_json(output: Output, layout: Layout, writer: ValueWriter) -> Json:
    entries: Json = {"name": output.name, "unit": output.unit}
    if isinstance(subject := output.subject, Coordinate):
        target = {"bone" if subject.part in layout.rests else "socket": layout.names[subject.part]}
        entries["value"] = {
            "transform": target | {"space": "RIG_SPACE"},
            "component": f"LOC_{'XYZ'[subject.axis]}",
        }
    else:
        entries |= {"kind": subject.kind, "owner": subject.owner, "item": subject.item}
        entries |= {"source": subject.prop.source, "value": writer.value(subject.prop)}
    return without_defaults(entries, {"unit": unit_by_name(output.name), "kind": "number"})
