"""What an export has to tell the user."""

import json
import re
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Literal, cast

Severity = Literal["error", "warning", "note"]

_MESSAGE = re.compile(r".*?: (error|warning|note): (.*)")


def quoted(name: str) -> str:
    """A user's name in quotes, escaped so that it stays on one line."""
    return json.dumps(name, ensure_ascii=False)


def listed(names: list[str], most: int = 6, separator: str = ", ") -> str:
    rest = len(names) - most
    return separator.join(names[:most]) + (f" and {rest} more" if rest > 0 else "")


@dataclass(frozen=True)
class Message:
    severity: Severity
    place: str
    cause: str

    def __str__(self) -> str:
        return f"{self.severity}: {self.place}: {self.cause}"


def read_messages(text: str) -> list[Message]:
    """Of rigc. A line that starts no message, such as the options to paste, goes with the one before."""
    messages: list[Message] = []
    for line in text.splitlines():
        if not line.startswith(" ") and (found := _MESSAGE.fullmatch(line)):
            place, _, cause = found[2].partition(": ")
            messages.append(Message(cast(Severity, found[1]), place, cause))
        elif messages:
            last = messages.pop()
            messages.append(Message(last.severity, last.place, f"{last.cause}\n{line.strip()}"))
    return messages


@dataclass
class Report:
    """Messages in the order they came, each once."""

    _messages: dict[Message, None] = field(default_factory=dict)
    controls: list[tuple[str, str]] = field(default_factory=list)  # each one's name and summary
    leave_out: list[str] = field(default_factory=list)  # without these, a refused export passes

    @property
    def messages(self) -> list[Message]:
        """The places that share a problem make one message."""
        groups: dict[object, list[Message]] = defaultdict(list)
        for each in self._messages:
            groups[each if each.severity == "note" else (each.severity, each.cause)].append(each)
        return [
            Message(group[0].severity, listed([each.place for each in group], 8, "; "), group[0].cause)
            for group in groups.values()
        ]

    @property
    def errors(self) -> list[Message]:
        return [message for message in self.messages if message.severity == "error"]

    def add(self, message: Message) -> None:
        self._messages[message] = None

    def error(self, place: str, cause: str) -> None:
        self.add(Message("error", place, cause))

    def warning(self, place: str, cause: str) -> None:
        self.add(Message("warning", place, cause))

    def note(self, place: str, cause: str) -> None:
        self.add(Message("note", place, cause))

    def each(self, severity: Severity) -> list[Message]:
        """One for each place."""
        return [message for message in self._messages if message.severity == severity]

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
