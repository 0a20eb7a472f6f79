import re
import subprocess

import harness
import pytest

COMMANDS = re.findall(r"^  ([a-z]+) ", harness.run_rigc("--help").stdout, re.MULTILINE)


def test_version(rigc):
    assert re.fullmatch(r"rigc \d+\.\d+\.\d+\n", rigc("--version").stdout)


def test_the_overview_lists_the_commands():
    assert set(COMMANDS) >= {"export", "gen", "check", "verify", "eval", "info", "expr"}


@pytest.mark.parametrize("command", COMMANDS)
def test_help(rigc, command):
    text = rigc(command, "--help").stdout
    assert text.startswith(f"usage: rigc {command} ")
    assert rigc("help", command).stdout == rigc(command, "-h").stdout == text


@pytest.mark.parametrize("command", COMMANDS)
def test_the_manual_page_has_every_option(rigc, run, root, command):
    options = re.findall(r"^  (?:-\w,)? +(--[a-z-]+)", rigc(command, "--help").stdout, re.MULTILINE)
    page = run("sh", root / "gen/install/manual.sh", harness.RIGC).stdout.replace("\\-", "-")
    section = page.split(f".SH RIGC {command.upper()}\n")[1].split(".SH ")[0]
    assert "--help" in options
    assert re.findall(r"^\.TP\n\.B (?:-\w, )?(--[a-z-]+)", section, re.MULTILINE) == options


def test_options_stand_anywhere_and_an_expression_may_start_with_a_dash(rigc, tmp_path):
    assert rigc("expr", "-v", "v=2").stdout == rigc("expr", "--", "---v", "v=2").stdout == "-2\n"
    errors = rigc("gen", "x.json", "-o", "out", status=1, env={"POSIXLY_CORRECT": 1}, cwd=tmp_path).stderr
    assert errors.startswith("x.json: error: cannot read")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ([], "usage: rigc COMMAND"),
        (["chekc"], 'unknown command "chekc"; did you mean "check"?'),
        (["--frobnicate"], 'unknown option "--frobnicate"'),
        (["gen", "x.json", "--forse"], 'unknown option "--forse"; did you mean "--force"?'),
        (["gen", "x.json", "--force=1"], "--force takes no value"),
        (["gen", "x.json", "-o"], "--output needs a value"),
        (["gen", "x.json"], "-o DIR is required"),
        (["gen", "-oout"], "a map is required"),
        (["gen", "x.json", "-o", "out", "--tune", "fast"], "--tune takes speed or size"),
        (["check"], "a map is required"),
        (["info", "a.json", "b.json"], 'unexpected argument "b.json"'),
        (["eval", "x.json", "lift"], "expected NAME=NUMBER"),
        (["eval", "x.json", "lift=nan"], "is not a finite number"),
        (["eval", "x.json", "--sweep", "lift=0:1"], "--sweep takes CONTROL=FROM:TO:STEPS"),
        (["eval", "x.json", "--sweep", "lift=0:1:0"], "--sweep takes CONTROL=FROM:TO:STEPS"),
        (["eval", "x.json", "--sweep", "lift=0:1:2", "--json"], "not both"),
        (["expr", "v", "v=1,5"], "is not a finite number"),
        (["export", "x.blend"], "-o FILE is required"),
        (["export", "x.blend", "-o", "y.blend"], '"y.blend" is a .blend'),
        (["verify", "x.blend", "--unit", "ft"], "--unit takes mm, cm, in or m"),
        (["verify", "x.blend", "--poses", "1.5"], "--poses takes a whole number"),
    ],
)
def test_wrong_usage(rigc, tmp_path, words, message):
    result = rigc(*words, status=2, cwd=tmp_path)
    assert message in result.stderr
    assert result.stdout == ""
    assert not list(tmp_path.iterdir())


def test_a_failed_write_to_standard_output_is_an_error():
    with open("/dev/full", "w", encoding="utf-8") as full:
        result = subprocess.run(
            [harness.RIGC, "expr", "1"], stdout=full, stderr=subprocess.PIPE, text=True, check=False
        )
    assert result.returncode == 1
    assert "cannot write to standard output" in result.stderr
