"""The constraints that rigc supports: a row a type."""

from dataclasses import dataclass

from ..support.jsontext import Json
from ..support.rules import CONSTRAINT_SETTINGS
from .nodes import GROUPS, Group


@dataclass(frozen=True)
class ConstraintType:
    name: str
    reads: tuple[Group, ...]  # of its target; nothing if it takes no target
    steers: bool = True  # False if the owner can still be posed by hand
    follows_path: bool = False  # its target is a curve

    @property
    def settings(self) -> Json:
        """With the map's defaults, which are those of Blender 3.4."""
        return CONSTRAINT_SETTINGS[self.name]


_ROWS = (
    ConstraintType("COPY_LOCATION", ("location",)),
    ConstraintType("COPY_ROTATION", ("rotation",)),
    ConstraintType("COPY_SCALE", ("scale",)),
    ConstraintType("COPY_TRANSFORMS", ("location", "rotation")),
    ConstraintType("LIMIT_LOCATION", (), steers=False),
    ConstraintType("LIMIT_ROTATION", (), steers=False),
    ConstraintType("LIMIT_SCALE", (), steers=False),
    ConstraintType("LIMIT_DISTANCE", ("location",), steers=False),
    ConstraintType("DAMPED_TRACK", ("location",)),
    ConstraintType("TRACK_TO", ("location",)),
    ConstraintType("LOCKED_TRACK", ("location",)),
    ConstraintType("STRETCH_TO", ("location",)),
    ConstraintType("TRANSFORM", GROUPS),
    ConstraintType("CHILD_OF", ("location", "rotation"), steers=False),
    ConstraintType("ARMATURE", ("rotation",), steers=False),
    ConstraintType("ACTION", GROUPS),
    ConstraintType("FLOOR", ("location",), steers=False),
    ConstraintType("PIVOT", ("location",), steers=False),
    ConstraintType("MAINTAIN_VOLUME", (), steers=False),
    ConstraintType("SHRINKWRAP", (), steers=False),
    ConstraintType("IK", ("location",)),
    ConstraintType("FOLLOW_PATH", (), follows_path=True),
    ConstraintType("CLAMP_TO", (), steers=False, follows_path=True),
    ConstraintType("SPLINE_IK", (), follows_path=True),
)
CONSTRAINT_TYPES = {row.name: row for row in _ROWS}
