"""Maps as editors and other tools save them."""

import codecs
import gzip
import json
import re

import pytest
from maps import contents, gate, write

RIG = gate(post="Pfosten ü", leaf="門 🚜", control="ворота_deg")
TEXT = json.dumps(RIG, indent=2, ensure_ascii=False)


def reversed_keys(text):
    return json.dumps(json.loads(text, object_pairs_hook=lambda pairs: dict(reversed(pairs))))


SPELLINGS = {
    "utf-8 with a BOM": codecs.BOM_UTF8 + TEXT.encode(),
    "PowerShell": codecs.BOM_UTF16_LE + (TEXT + "\n").replace("\n", "\r\n").encode("utf-16-le"),
    "big-endian utf-16": codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"),
    "utf-32": TEXT.encode("utf-32"),
    "crlf and tabs": TEXT.replace("\n", "\r\n").replace("  ", "\t").encode(),
    "minified and escaped": json.dumps(RIG, separators=(",", ":")).encode(),
    "sorted": json.dumps(RIG, sort_keys=True).encode(),
    "reversed": reversed_keys(TEXT).encode(),
    "1.0 for 1": json.dumps(json.loads(TEXT, parse_int=float)).encode(),
    "-0.0 for 0": re.sub(r"(?m) 0(,?)$", r" -0.0\1", TEXT).encode(),
}


@pytest.fixture(scope="module")
def clean(rigc, tmp_path_factory):
    folder = tmp_path_factory.mktemp("clean")
    rigc("gen", write(folder / "gate.json", RIG), "-o", folder / "out")
    return contents(folder / "out")


@pytest.mark.parametrize(
    "spelling", [pytest.param(name, marks=[pytest.mark.posix] * (name == "utf-32")) for name in SPELLINGS]
)
def test_any_spelling_gives_the_same_c(rigc, tmp_path, clean, spelling):
    path = tmp_path / f"{spelling}.json"
    path.write_bytes(SPELLINGS[spelling])
    assert rigc("gen", path, "-o", tmp_path / "my c").stderr == ""
    assert contents(tmp_path / "my c") == clean


@pytest.mark.posix
def test_a_pipe_gives_the_same_c(rigc, tmp_path, clean):
    rigc("gen", "/dev/stdin", "-o", tmp_path, input=TEXT)
    assert contents(tmp_path) == clean


def test_a_locale_with_decimal_commas_gives_the_same_c(rigc, run, tmp_path, clean):
    (tmp_path / "numeric").write_text(
        'LC_NUMERIC\ndecimal_point ","\nthousands_sep "."\ngrouping 3\nEND LC_NUMERIC\n'
    )
    run("localedef", "-c", "-i", tmp_path / "numeric", tmp_path / "commas", status=None)
    locale = {"LOCPATH": tmp_path, "LC_ALL": "", "LANG": "C", "LC_NUMERIC": "commas"}
    assert run("printf", "%.1f", "2", env=locale).stdout == "2,0"

    rigc("gen", write(tmp_path / "gate.json", RIG), "-o", tmp_path / "out", env=locale)
    assert contents(tmp_path / "out") == clean
    assert rigc("expr", "v + 0.25", "v=1.5", env=locale).stdout == "1.75\n"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"BLENDER-v304REND\0\0", "this is a .blend file, not a rig map"),
        (gzip.compress(b"BLENDER-v279"), "this is a compressed .blend"),
        (b"\x28\xb5\x2f\xfd\x60\0", "this is a compressed .blend"),
        (b"version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12\n", "Git LFS pointer"),
        (b"<!DOCTYPE html>", "this is HTML"),
        (TEXT.encode("utf-16-le"), "save it with a byte order mark"),
        (b" \r\n", "the file is empty"),
        (TEXT.encode("utf-16")[:-1], "starts as UTF-16, but is cut short"),
        ('"\ud83d"'.encode("utf-16", "surrogatepass"), "starts as UTF-16, but is cut short or damaged"),
        ('{"asset": "Tür"}'.encode("cp1252"), "line 1, column 13: the text is not valid UTF-8"),
        (b"// my gate\n" + TEXT.encode(), "line 1, column 1: comments are not allowed"),
        (TEXT.encode() + b"\n# the end", "comments are not allowed"),
        (TEXT.encode() + b"\0\0", "NUL byte"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_another_kind_of_file_is_named(rigc, tmp_path, data, cause):
    (tmp_path / "x.json").write_bytes(data)
    result = rigc("gen", "x.json", "-o", "out", status=1, cwd=tmp_path)
    assert result.stderr.startswith("x.json: error: ")
    assert cause in result.stderr
    assert not (tmp_path / "out").exists()


def test_a_folder_is_named(rigc, tmp_path):
    assert "cannot read the file: Is a directory" in rigc("info", tmp_path, status=1).stderr
