"""What the add-on last found, for its panel."""

from dataclasses import dataclass, field

from ..support.report import Message


@dataclass
class Findings:
    """Plain text, so that it outlives undo."""

    summary: str = ""
    controls: list[tuple[str, str]] = field(default_factory=list)
    problems: list[Message] = field(default_factory=list)

    def forget(self) -> None:
        self.summary, self.controls, self.problems = "", [], []


findings = Findings()
