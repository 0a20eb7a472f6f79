"""Each block of code in the manual compiles, or at least parses."""

import ast
import json
import re
import textwrap
from pathlib import Path

import pytest
from builds import PRECISION_FLAGS, RUNTIME
from harness import ROOT, STRICT_C99, run, run_rigc

BLOCK = re.compile(r"^( *)```(\w*)\n(.*?)^\1```", re.MULTILINE | re.DOTALL)
INCLUDE = re.compile(r"^#include .*\n", re.MULTILINE)
CONTEXT = Path(__file__).with_name("snippets")
MAPS = [ROOT / "examples/loader/loader.json", *sorted(CONTEXT.glob("*.json"))]
# Unreal computes in double, whichever precision the rig has.
STRICT_CXX = [flag.replace("c99", "c++17") for flag in STRICT_C99 if flag != "-Wdouble-promotion"]
# A fragment leaves the use of its results to the reader.
FRAGMENT_FLAGS = ["-Wno-unused-variable", "-Wno-unused-but-set-variable"]
UNCHECKED = {"", "text", "make", "gdscript"}


def blocks():
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]:
        text = page.read_text(encoding="utf-8")
        for found in BLOCK.finditer(text):
            if found[2] not in UNCHECKED:
                line = text.count("\n", 0, found.start()) + 1
                yield pytest.param(found[2], textwrap.dedent(found[3]), id=f"{page.name}:{line}")


@pytest.fixture(scope="module")
def includes(tmp_path_factory):
    folder = tmp_path_factory.mktemp("rigs")
    run_rigc("gen", *MAPS, "-o", folder)
    return [f"-I{each}" for each in (folder, ROOT / "generated", RUNTIME, ROOT / "gen", CONTEXT)]


def as_source(code, context):
    """The source and its flags. Code that defines no function is the body of one."""
    if re.search(r"^(?!for|if|while|switch)\w[^=\n]*\) \{$", code, re.MULTILINE):
        return code, []
    headers = "".join(INCLUDE.findall(code))
    return (
        f'#include "{context}"\n{headers}void fragment(void) {{\n{INCLUDE.sub("", code)}}}\n',
        FRAGMENT_FLAGS,
    )


def check_c(code, includes, _):
    source, flags = as_source(code, "context.h")
    flags = [*flags, "-std=c11"] if '#include "lower/' in code else flags  # the compiler's own code
    for compiler in "gcc", "clang":
        run(compiler, *STRICT_C99, *flags, *includes, "-fsyntax-only", "-xc", "-", input=source)


def check_cpp(code, includes, _):
    source, flags = as_source(code, "unreal.hpp")
    for compiler, precision in ("g++", "double"), ("clang++", "float"):
        options = [*STRICT_CXX, *flags, *PRECISION_FLAGS[precision], *includes]
        run(compiler, *options, "-fsyntax-only", "-xc++", "-", input=source)


def check_cmake(code, _, folder):
    """CMake parses the body of a function that nothing calls."""
    (folder / "block.cmake").write_text(f"function(snippet)\n{code}endfunction()\n")
    run("cmake", "-P", folder / "block.cmake")


def check_json(code, *_):
    """A block may be one key of an object."""
    json.loads(f"{{{code}}}" if code.startswith('"') else code)


CHECKS = {
    "c": check_c,
    "cpp": check_cpp,
    "cmake": check_cmake,
    "js": lambda code, *_: run("node", "--check", "--input-type=module", input=code),
    "json": check_json,
    "python": lambda code, *_: ast.parse(code),
    "sh": lambda code, *_: run("sh", "-n", input=code),
}


@pytest.mark.parametrize(("language", "code"), list(blocks()))
def test_block(language, code, includes, tmp_path):
    CHECKS[language](code, includes, tmp_path)
