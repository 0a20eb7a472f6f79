"""Runs the rigc that the add-on holds, while Blender stays usable."""

import os
import shlex
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import mkdtemp

import bpy

from ..support.report import Message, read_messages

_TOOL = Path(__file__).parents[1] / "tool/bin" / ("rigc.exe" if os.name == "nt" else "rigc")

Step = tuple[str, list[str]]  # what it does, and rigc's arguments


def own_rigc() -> Path:
    """Blender unpacks a zip without its files' modes."""
    with suppress(OSError):  # starting it will tell
        if not os.access(_TOOL, os.X_OK):
            _TOOL.chmod(0o755)
    return _TOOL


def _this_blender() -> str:
    """As a command. One that was unpacked with its own libraries runs through their loader, with options."""
    if not Path(bpy.app.binary_path).name.startswith("ld-"):
        return str(bpy.app.binary_path)
    words = os.fsdecode(Path("/proc/self/cmdline").read_bytes()).split("\0")[:-1]
    return shlex.join(words[: len(words) - len(sys.argv) + 1])


class Job:
    """Runs of rigc, one after another until one fails."""

    def __init__(self, *steps: Step) -> None:
        self._scratch, self._steps = Path(mkdtemp(prefix="rigc-")), list(steps)
        self._step_count, self._started = len(self._steps), time.monotonic()
        self._process: subprocess.Popen[bytes] | None = None
        self._doing = self.results = ""
        self.messages: list[Message] = []
        self.has_failed = False

    @property
    def progress(self) -> str:
        number, seconds = self._step_count - len(self._steps), time.monotonic() - self._started
        return f"{self._doing} (step {number} of {self._step_count}, {seconds:.0f} s)"

    def _start(self, words: list[str]) -> None:
        with open(self._scratch / "out", "ab") as out, open(self._scratch / "errors", "ab") as errors:
            self._process = subprocess.Popen(
                [own_rigc(), *words],
                stdin=subprocess.DEVNULL,
                stdout=out,
                stderr=errors,
                env=os.environ | {"BLENDER": _this_blender()},
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )

    def _fail(self, cause: str) -> None:
        self.has_failed = True
        self.messages.append(Message("error", "rigc", cause))

    def _finish(self) -> None:
        out, errors = (self._scratch / name for name in ("out", "errors"))
        if errors.exists():
            self.results = out.read_text("utf-8", "replace")
            self.messages[:0] = dict.fromkeys(read_messages(errors.read_text("utf-8", "replace")))
        if self.has_failed and not any(each.severity == "error" for each in self.messages):
            self._fail("it was stopped")
        shutil.rmtree(self._scratch, ignore_errors=True)

    def advance(self) -> bool:
        """Never waits. Gives False, once, when the job is over."""
        if self._process and self._process.poll() is None:
            return True
        self.has_failed |= bool(self._process and self._process.returncode)
        if self._steps and not self.has_failed:
            self._doing, words = self._steps.pop(0)
            try:
                self._start(words)
                return True
            except OSError as error:
                self._fail(
                    f"it cannot be started ({error.strerror}); install the add-on's zip for this system"
                )
        self._finish()
        return False

    def stop(self) -> None:
        self.has_failed = True
        if self._process:
            self._process.terminate()
