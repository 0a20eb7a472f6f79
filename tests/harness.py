"""Runs programs for the pytest suites. A program that is missing fails the test."""

import os
import shlex
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
RIGC = Path(os.environ.get("RIGC", ROOT / "build/rigc")).resolve()
BLENDER = os.environ.get("BLENDER", "blender")
if os.sep in BLENDER:
    BLENDER = os.environ["BLENDER"] = os.path.abspath(BLENDER)
CC = shlex.split(os.environ.get("CC", "cc"))
STRICT_C99 = ["-std=c99", "-pedantic", "-Wall", "-Wextra", "-Wconversion", "-Wdouble-promotion", "-Werror"]

# A make that a test starts must not take the options of the make that started pytest.
for name in ("MAKEFLAGS", "MFLAGS", "MAKELEVEL", "BUILD", "SANITIZE", "CFLAGS"):
    os.environ.pop(name, None)


def run(*command, status=0, env=None, timeout=600, **options):
    """Runs a command and captures its text. It must exit with `status`, unless that is None.

    `env` adds to the environment.
    """
    words = [str(word) for word in command]
    result = subprocess.run(
        words,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        env=os.environ | {key: str(value) for key, value in (env or {}).items()},
        timeout=timeout,
        check=False,
        **options,
    )
    assert status in (None, result.returncode), (
        f"{shlex.join(words)} exited with {result.returncode}\n{result.stdout}{result.stderr}"
    )
    return result


def run_rigc(*arguments, **options):
    return run(RIGC, *arguments, **options)


def run_blender(script, *arguments, blend=None, threads=1, **options):
    """Runs a Python script in Blender, with `blend` open. The arguments follow `--` in its sys.argv.

    Small scenes are fastest on one thread. 0 takes all processors, as Blender does by itself.
    """
    start = [BLENDER, "-b", "-t", threads, "--factory-startup", *([blend] if blend else [])]
    return run(*start, "--python-exit-code", "1", "--python", script, "--", *arguments, **options)


def run_cc(*arguments, **options):
    """Runs the C compiler with the warnings that generated code must pass."""
    return run(*CC, *STRICT_C99, *arguments, **options)
