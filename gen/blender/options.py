"""What the user can say about an export."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Options:
    """Named as on the command line. The map keeps them for the next export."""

    asset: str | None = None
    armature: str | None = None
    poses: int = 64
    seed: int = 1
    controls: tuple[str, ...] = ()
    leave_out: tuple[str, ...] = ()
    unit: str | None = None
