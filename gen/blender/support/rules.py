"""The compiler's own defaults and tolerances. `make rules` writes them from the C to rules.json."""

import json
from pathlib import Path

from .jsontext import Json

_RULES = json.loads(Path(__file__).with_name("rules.json").read_bytes())

FORMAT_VERSION: int = _RULES["format_version"]
DEFAULTS: dict[str, Json] = _RULES["defaults"]  # by the kind of entry, such as "bone" or "key"
NO_GROUND: float = _RULES["no_ground"]  # the height of a probe that meets nothing
CHANNEL_DEFAULTS: dict[str, list[float]] = _RULES["channel_defaults"]
CONSTRAINT_SETTINGS: dict[str, Json] = _RULES["constraint_settings"]  # each type's, with their defaults

# The self-test's: metres and radians, and for what IK moves a share of the chain and radians.
TOLERANCE: tuple[float, float] = tuple(_RULES["tolerance"])
IK_TOLERANCE: tuple[float, float] = tuple(_RULES["ik_tolerance"])
POSITION_TOLERANCE = TOLERANCE[0]
