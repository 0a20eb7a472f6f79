"""Asks the compiler which things in a map it would refuse."""

import subprocess
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from .attempt import Attempt
from .find.exclusions import Fault
from .find.instances import source_of
from .read.nodes import Node
from .support.jsontext import Json, map_text
from .support.report import Message, read_messages

_FLOAT_ALONE = "holds only in double"


@dataclass(frozen=True)
class Referee:
    program: Path  # rigc
    is_strict: bool = False  # otherwise it judges scenery alone, and the machine is left to whoever compiles

    def _messages(self, rig_map: Json) -> list[Message]:
        """There are none where this Blender cannot start rigc, as in a sandbox. Compiling still refuses."""
        with TemporaryDirectory(prefix="rigc-") as folder:
            Path(folder, "map.json").write_bytes(map_text(rig_map).encode(errors="replace"))
            try:
                check = subprocess.run(
                    [self.program, "check", "map.json"],
                    cwd=folder,
                    stdin=subprocess.DEVNULL,
                    capture_output=True,
                    check=False,
                    creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
                )
            except OSError:
                return []
        return read_messages(check.stderr.decode(errors="replace"))

    def objections(self, attempt: Attempt) -> list[Fault]:
        """Scenery may not cost the machine its single precision either."""
        machine = attempt.cast.machine
        if not self.is_strict and machine.issuperset(attempt.layout.bones):
            return []
        sources = {f'bone "{name}"': source_of(part) for part, name in attempt.layout.names.items()}
        faults = []
        for message in self._messages(attempt.map):
            text = f"{message.place}: {message.cause}".removeprefix("the curve of ")
            if not (named := max(filter(text.startswith, sources), key=len, default="")):
                continue
            node = Node(sources[named].object, sources[named].bone)
            within, _, cause = text.removeprefix(named).partition(": ")
            if node in machine:
                if message.severity == "error" and self.is_strict:
                    faults.append(
                        Fault(node, node.place + within, cause.replace("\n", "; "), is_in_machine=True)
                    )
            elif message.severity == "error" or _FLOAT_ALONE in cause:
                faults.append(Fault(node, node.place + within, cause.partition("\n")[0]))
        return faults
