"""What an export has to tell the user."""

import json
from dataclasses import dataclass, field
from typing import Literal

Severity = Literal["error", "warning", "note"]


def quoted(name: str) -> str:
    """A user's name in quotes, escaped so that it stays on one line."""
    return json.dumps(name, ensure_ascii=False)


def listed(names: list[str], most: int = 6) -> str:
    rest = len(names) - most
    return ", ".join(names[:most]) + (f" and {rest} more" if rest > 0 else "")


@dataclass(frozen=True)
class Message:
    severity: Severity
    place: str
    cause: str

    def __str__(self) -> str:
        return f"{self.severity}: {self.place}: {self.cause}"


@dataclass
class Report:
    """Messages in the order they came, each once."""

    _messages: dict[Message, None] = field(default_factory=dict)

    @property
    def messages(self) -> list[Message]:
        return list(self._messages)

    @property
    def errors(self) -> list[Message]:
        return [message for message in self._messages if message.severity == "error"]

    def error(self, place: str, cause: str) -> None:
        self._messages[Message("error", place, cause)] = None

    def warning(self, place: str, cause: str) -> None:
        self._messages[Message("warning", place, cause)] = None

    def note(self, place: str, cause: str) -> None:
        self._messages[Message("note", place, cause)] = None

    def include(self, other: "Report") -> None:
        self._messages.update(other._messages)

    def refuse_on_errors(self) -> None:
        if self.errors:
            raise RefusalError(self.errors)


class RefusalError(Exception):
    """The rig cannot be exported. Holds every reason."""

    def __init__(self, problems: list[Message]) -> None:
        super().__init__("\n".join(map(str, problems)))
        self.problems = problems


class UnsupportedError(Exception):
    """One thing cannot be exported. The text is the cause; whoever catches it knows the place."""
