"""export and verify, with small scripts in Blender's place. tests/blender has the real one."""

import json
import os
import pty
import signal
import subprocess
import sys

import harness
import pytest
from maps import bent_gate, chord, gate

pytestmark = pytest.mark.posix
EARLIER = json.dumps(gate("earlier") | {"export": {}})
UNSUPPORTED = 'sys.exit("Error: File format is not supported in file")'
PRELUDE = """
import json, os, signal, subprocess, sys, time
if "--version" in sys.argv:
    sys.exit(print("Blender VERSION"))
given = dict(word.split("=", 1) for word in sys.argv if "=" in word)
def say(line): print(line, flush=True)
def deliver(text):
    open(given["--output"], "w").write(text)
    say("RIGC-PROGRESS 1 2"); say("chatter"); say("RIGC-DONE ok")
"""

# A compiler that opens the gate too far in one pose, in float.
SPOILS_FLOAT = """
case "$*" in *RIG_FLOAT*) sed -i s/33.25/34.25/ scratch/*/gate.c ;; esac
exec cc "$@"
"""


def delivering(rig):
    return f"deliver({json.dumps(rig)!r})"


class Bench:
    """A folder with a .blend, an earlier map and a stand-in for Blender."""

    def __init__(self, folder):
        self.folder = folder
        self.blend, self.map, self.scratch = folder / "model.blend", folder / "map.json", folder / "scratch"
        self.blend.write_bytes(b"BLENDER-v304REND")
        self.map.write_text(EARLIER)
        self.scratch.mkdir()
        self.env = {"BLENDER": str(folder / "my blender"), "TMPDIR": str(self.scratch)}

    def install(self, script, version="3.4.1"):
        path = self.folder / "my blender"
        path.write_text(f"#!{sys.executable} -IS\n{PRELUDE.replace('VERSION', version)}{script}\n")
        path.chmod(0o755)

    def run(self, *words, status=0, **env):
        result = harness.run_rigc(*words, status=status, env=self.env | env, cwd=self.folder)
        assert not list(self.scratch.iterdir())
        return result

    def failed_export(self, *words):
        errors = self.run("export", "model.blend", "-o", self.map, *words, status=1).stderr
        assert self.map.read_text() == EARLIER
        return errors


@pytest.fixture
def bench(tmp_path):
    return Bench(tmp_path)


def test_an_export_shows_only_the_exporters_messages(bench):
    bench.install('say("RIGC-MESSAGE model.blend: note: \\x1b[2J")\n' + delivering(gate()))
    result = bench.run("export", "model.blend", "-o", bench.map)
    assert result.stdout + result.stderr == "model.blend: note: \\x1b[2J\n"
    assert json.loads(bench.map.read_text()) == gate()


def test_progress_shows_on_a_terminal(bench):
    bench.install(delivering(gate()))
    ours, theirs = pty.openpty()
    subprocess.run(
        [harness.RIGC, "export", bench.blend, "-o", bench.map],
        stderr=theirs,
        env=os.environ | bench.env,
        check=True,
    )
    os.write(theirs, b"$")
    shown = b""
    while not shown.endswith(b"$"):
        shown += os.read(ours, 1000)
    os.close(ours)
    os.close(theirs)
    assert b"1 of 2" in shown
    assert shown.endswith(b" \r$")


def test_arguments_reach_blender_without_a_shell(bench):
    bench.install('json.dump(sys.argv, open("argv.json", "w"))\n' + delivering(gate()))
    name = "-$(touch x); `touch y` '.blend"
    bench.blend.rename(bench.folder / name)
    bench.run("export", "-o", bench.map, "--control", "-a b", "--control=c;d", "--poses", "7", "--", name)
    argv = json.loads((bench.folder / "argv.json").read_text())
    assert {"--control=-a b", "--control=c;d", "--poses=7", "--disable-autoexec"} < set(argv)
    assert str(bench.folder / name) in argv
    assert not {"x", "y"} & set(os.listdir(bench.folder))


def test_a_missing_blender(bench):
    assert "my) was not found; install Blender 3.4 or later, or set BLENDER" in bench.failed_export()


def test_a_missing_file(bench):
    bench.blend.unlink()
    assert bench.failed_export() == "model.blend: error: cannot read the file: No such file or directory\n"


def test_a_crashing_blender(bench):
    bench.install(
        'open(given["--output"], "w").write("{"); say("last words"); os.kill(os.getpid(), signal.SIGKILL)'
    )
    errors = bench.failed_export()
    assert "crashed (signal 9" in errors
    assert errors.endswith("    last words\n")


def test_a_blender_that_exits_without_a_word(bench):
    bench.install("pass")
    assert "exited with status 0 before the export was done" in bench.failed_export()


def test_a_hanging_blender(bench):
    bench.install('while True: say("still here"); time.sleep(0.1)')
    assert "hangs: it made no progress for 1 s" in bench.failed_export("--timeout", "1")


@pytest.mark.parametrize(
    ("head", "version", "script", "message"),
    [
        (
            b"BLENDER-v403",
            "3.4.1",
            "os.kill(os.getpid(), 9)",
            "Blender 3.4 is too old for this file, which was saved by 4.3",
        ),
        (
            b"BLENDER17-01v0500",
            "4.3.2",
            "sys.exit(1)",
            "Blender 4.3 is too old for this file, which was saved by 5.0",
        ),
        (
            b"\x28\xb5\x2f\xfd",
            "3.4.1",
            'sys.exit("File written by newer Blender binary")',
            "too old for this file",
        ),
        (b"\x28\xb5\x2f\xfd", "3.4.1", "sys.exit(1)", "if it was saved by a later version than 3.4"),
        (b"BLENDER-v279", "2.93.5", "sys.exit(1)", "Blender 2.93 is too old: rigc needs 3.4 or later"),
        (b"version https://git-lfs.github.com", "3.4.1", UNSUPPORTED, "Git LFS pointer"),
        (b'{"format_version": 1}', "3.4.1", UNSUPPORTED, "it looks like a rig map"),
    ],
)
def test_a_file_that_blender_cannot_open(bench, head, version, script, message):
    bench.blend.write_bytes(head)
    bench.install(script, version)
    assert message in bench.failed_export()


def test_an_interrupt_stops_blender_and_leaves_nothing(bench):
    os.mkfifo(bench.folder / "alive")
    bench.install('held = open("alive", "w"); time.sleep(600)')
    command = [harness.RIGC, "export", bench.blend, "-o", bench.map]
    with (
        subprocess.Popen(command, env=os.environ | bench.env, cwd=bench.folder) as process,
        open(bench.folder / "alive") as alive,
    ):
        process.terminate()
        assert alive.read() == ""  # the pipe closes when its writer is gone
        assert process.wait() == -signal.SIGTERM
    assert bench.map.read_text() == EARLIER
    assert not list(bench.scratch.iterdir())


def test_what_the_compiler_refuses_is_told_at_once(bench):
    rig = gate()
    rig["bones"][0]["constraints"] = [{"type": "COPY_LOCATION", "target": {"bone": "leaf"}}]
    bench.install(delivering(rig))
    errors = bench.failed_export()
    assert errors.startswith("model.blend: error: ")
    assert "cycle" in errors
    bench.run("export", "model.blend", "-o", bench.map, "--force")
    assert json.loads(bench.map.read_text()) == rig


@pytest.mark.parametrize("command", [["export", "-o", "map.json"], ["verify"], ["preview", "-o", "x.html"]])
def test_options_reach_the_exporter(bench, command):
    bench.install('json.dump(sys.argv, open("argv.json", "w"))')
    bench.run(
        *command, "model.blend", "--leave-out", "a b", "--leave-out=-c", "--unit=in", "--force", status=1
    )
    argv = json.loads((bench.folder / "argv.json").read_text())
    assert argv[-4:] == ["--leave-out=a b", "--leave-out=-c", "--unit=in", "--force"]
    assert ("--replacing=map.json" in argv) == (command[0] == "export")


def test_the_line_to_paste_comes_last_and_bare(bench):
    bench.install(
        """say("RIGC-MESSAGE an error"); say("RIGC-LINE --leave-out 'a b'"); say("RIGC-MESSAGE a note")\n"""
        'say("RIGC-DONE failed"); say("Blender quit")'
    )
    heading = "model.blend: note: to export the rest without these parts, add:"
    assert bench.failed_export() == f"an error\na note\n{heading}\n--leave-out 'a b'\n"


def test_an_export_that_misses_its_poses_leaves_the_map(bench):
    bench.install(delivering(bent_gate()))
    assert 'error: bone "leaf": it does not reproduce' in bench.failed_export()


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("main.c", "int main(void);"),
        ("x.pose3.json", '{"Type": "Live2D Pose", "Groups": []}'),
        ("broken.json", EARLIER[:-1]),
    ],
    ids=lambda value: value[:12],
)
def test_an_export_replaces_only_a_map(bench, name, text):
    bench.install('open("started", "w")\n' + delivering(gate()))
    (bench.folder / name).write_text(text)
    assert name in bench.run("export", "model.blend", "-o", name, status=1).stderr
    assert (bench.folder / name).read_text() == text
    assert not (bench.folder / "started").exists()


def test_a_map_that_may_hold_edits_is_kept_beside_earlier_backups(bench):
    def replace(script, *words):
        bench.install(script)
        return bench.run("export", "model.blend", "-o", "map.json", *words).stderr

    assert replace(delivering(gate("no hash"))) == ""
    assert replace(delivering(gate("no hash"))) == ""
    assert "map.json.bak," in replace(delivering(gate("hash") | {"export": {}}))
    assert "map.json.bak2," in replace('say("RIGC-EDITED")\n' + delivering(gate("last")), "--force")
    assets = {path.name: json.loads(path.read_text())["asset"] for path in bench.folder.glob("map.json*")}
    assert assets == {"map.json": "last", "map.json.bak": "no hash", "map.json.bak2": "hash"}


def test_verify_compiles_with_cc_and_its_arguments(bench):
    bench.install(
        'say("RIGC-MESSAGE " + given["--poses"] + " poses, seed " + given["--seed"])\n' + delivering(gate())
    )
    result = bench.run("verify", "model.blend", CC="cc -Wall '-DWORDS=a b' -Werror")
    assert result.stdout.startswith("ACRES_RIG_SELFTEST gate PASS poses=3 bones=2 ")
    assert result.stdout.endswith("\nACRES_RIG_SELFTEST_DONE passed=1 of 1\n")
    seed = result.stderr.split()[3]
    assert result.stderr == f"200 poses, seed {seed}\nmodel.blend: note: --seed {seed} repeats these poses\n"


def test_verify_agrees_with_gen_on_a_rig_that_holds_only_in_double(bench):
    bench.install(delivering(chord([0.00024], 1)))
    result = bench.run("verify", "model.blend")
    assert "gate PASS" in result.stdout
    assert 'warning: bone "leaf": the rig holds only in double' in result.stderr
    result = bench.run("verify", "model.blend", "--float", status=1)
    assert 'error: bone "leaf": the rig holds only in double' in result.stderr


def test_verify_fails_when_only_the_float_build_is_wrong(bench):
    bench.install(delivering(gate()))
    (bench.folder / "cc").write_text(SPOILS_FLOAT)
    result = bench.run("verify", "model.blend", status=1, CC="sh ./cc")
    assert "error: the compiled C passes in double, but not with -DRIG_FLOAT" in result.stderr


def test_verify_fails_on_a_mismatch(bench):
    bench.install(delivering(bent_gate()))
    result = bench.run("verify", "model.blend", "--float", status=1)
    assert "gate FAIL" in result.stdout
    assert 'error: bone "leaf": it does not reproduce' in result.stderr


@pytest.mark.parametrize(
    ("compiler", "message"),
    [
        ("no-such-cc; touch x", "the C compiler (no-such-cc;) was not found"),
        ("cc --no-such-flag", "    cc: "),
    ],
)
def test_verify_names_a_failing_compiler(bench, compiler, message):
    bench.install(delivering(gate()))
    result = bench.run("verify", "model.blend", status=1, CC=compiler)
    assert message in result.stderr
    assert result.stdout == ""
