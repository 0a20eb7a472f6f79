"""Runs Godot on a project that has the scripts in project/."""

import json
import os
import platform
import re
import shutil
from pathlib import Path

import harness

GODOT = os.environ.get("GODOT", "godot")
HERE = Path(__file__).parent


def complaints(result):
    said = re.findall(r"^.*(?:ERROR|WARNING): .*$", result.stdout + result.stderr, re.MULTILINE)
    return [line for line in said if "V-Sync" not in line]  # which a virtual screen lacks


def export_template():
    """$GODOT_TEMPLATE, or else the release template where Godot keeps it, or beside the editor."""
    if os.environ.get("GODOT_TEMPLATE"):
        return Path(os.environ["GODOT_TEMPLATE"])
    version = re.search(r"^[\d.]+[a-z]+\d*", harness.run(GODOT, "--version").stdout, re.MULTILINE)[0]
    data = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share")
    editor, name = Path(shutil.which(GODOT)).resolve().parent, f"linux_release.{platform.machine()}"
    places = [
        *(home / "export_templates" / version / name for home in (data / "godot", editor / "editor_data")),
        editor / name,
        editor / "godot-template-release",  # Debian's
    ]
    found = [place for place in places if place.exists()]
    assert found, f"install Godot's export templates, or set GODOT_TEMPLATE; looked for {places}"
    return found[0]


class Project:
    def __init__(self, folder):
        self.folder = folder
        shutil.copytree(HERE / "project", folder)

    def godot(self, *arguments, **options):
        return harness.run(GODOT, "--headless", "--path", self.folder, *arguments, **options)

    def on_screen(self, renderer):
        """The start of a command that draws in a small window. Mesa need not optimise its shaders."""
        options = ["--rendering-method", renderer, "--audio-driver", "Dummy", "--resolution", "64x64"]
        settings = ["GALLIVM_PERF=nopt", f"XDG_DATA_HOME={self.folder.parent / renderer}"]  # for its caches
        return ["xvfb-run", "-a", "env", *settings, GODOT, "--path", self.folder, *options]

    def import_all(self):
        """A headless editor can crash on leaving if it has only just found an extension, so list them."""
        found = sorted(
            path.relative_to(self.folder).as_posix() for path in self.folder.rglob("*.gdextension")
        )
        (self.folder / ".godot").mkdir(exist_ok=True)
        (self.folder / ".godot/extension_list.cfg").write_text("".join(f"res://{each}\n" for each in found))
        said = complaints(self.godot("--import"))
        assert not said, said

    def ask(self, script, function, *arguments, start=None, errors=()):
        """What a function in project/ returns. Godot must print one error for each pattern, and no other."""
        job, answer = self.folder.parent / "job.json", self.folder.parent / "answer.json"
        answer.unlink(missing_ok=True)
        job.write_text(
            json.dumps(
                {"script": script, "function": function, "arguments": arguments, "answer": str(answer)}
            )
        )
        start = start or [GODOT, "--headless", "--path", self.folder]
        result = harness.run(*start, "--fixed-fps", 60, "--quit-after", 2000, "--", job)
        said = complaints(result)
        assert len(said) == len(errors), result.stdout + result.stderr
        assert all(map(re.search, errors, said)), said
        return json.loads(answer.read_text(encoding="utf-8"))
