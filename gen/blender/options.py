"""What the user can say about an export."""

from dataclasses import asdict, dataclass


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
    measure: tuple[str, ...] = ()
    rigid_links: bool = False

    def as_arguments(self) -> list[str]:
        words = []
        for name, value in asdict(self).items():
            flag = "--control" if name == "controls" else "--" + name.replace("_", "-")
            words += [
                flag if each is True else f"{flag}={each}"
                for each in (value if isinstance(value, tuple) else [value])
                if each is not None and each is not False
            ]
        return words
