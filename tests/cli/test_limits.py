"""The stated limits, each under a 1 GB cap on memory."""

import json
import os
import resource
import subprocess

import harness
import pytest
from maps import gate, many_bones

pytestmark = pytest.mark.posix
MEBIBYTE = 1 << 20


def cap_memory():
    resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))
    resource.setrlimit(resource.RLIMIT_STACK, (8 * MEBIBYTE, 8 * MEBIBYTE))


@pytest.fixture
def capped(rigc, tmp_path):
    """capped(command, map or its text, ...) runs rigc on it."""
    path = tmp_path / "map.json"

    def run(command, rig, *words, **options):
        path.write_text(rig if isinstance(rig, str) else json.dumps(rig))
        try:
            return rigc(command, path, *words, preexec_fn=cap_memory, **options)
        finally:
            path.unlink()

    return run


def test_a_chain_of_10000_bones_compiles(capped, tmp_path):
    capped("gen", many_bones(10000, deep=True), "-o", tmp_path)
    assert "MANY_BONE_B9999" in (tmp_path / "many.h").read_text()


@pytest.mark.parametrize("deep", [True, False], ids=["deep", "wide"])
def test_30000_bones_pass(capped, deep):
    assert "many PASS poses=1 bones=30000" in capped("check", many_bones(30000, deep)).stdout


def test_long_chains_of_references_need_no_stack(capped):
    """Each bone and property reads the next in the list, so all must be ordered before the first."""
    count = 10000
    rig = many_bones(count, deep=False)
    rig["properties"] = [
        {"name": f"p{i}", "value": {"sum": [{"property": f"p{i + 1}"}]}} for i in range(count)
    ]
    rig["properties"].append({"name": f"p{count}", "value": "bend"})
    rig["bones"] = [
        {"name": f"b{i}", "constraints": [{"type": "COPY_LOCATION", "target": {"bone": f"b{i + 1}"}}]}
        for i in range(count - 1)
    ]
    rig["bones"].append({"name": f"b{count - 1}", "location": [{"property": "p0"}, 0, 0]})
    assert capped("eval", rig, "bend=2").stdout.splitlines()[1].split()[:2] == ["b0", "2.000000"]


def test_a_map_of_64_mib_is_read(capped):
    rig = many_bones(100, deep=False)
    nearly_at_rest = [1.23456e-9, 1.23456e-9, 1.23456e-9, 1, 1.23456e-9, 1.23456e-9, 1.23456e-9]
    rig["test_poses"] = [{"bones": {bone["name"]: nearly_at_rest for bone in rig["bones"]}}] * 7000
    text = json.dumps(rig)
    assert 60 * MEBIBYTE < len(text) < 64 * MEBIBYTE
    assert "many PASS poses=7000" in capped("check", text).stdout


def test_a_larger_file_is_refused(rigc, tmp_path):
    path = tmp_path / "huge.json"
    path.touch()
    os.truncate(path, 64 * MEBIBYTE + 1)
    for source in (path, "/dev/zero"):
        assert (
            "too large; the limit is 64 MiB" in rigc("check", source, status=1, preexec_fn=cap_memory).stderr
        )


def with_location(value):
    return gate() | {"bones": [{"name": "a", "location": [value, 0, 0]}], "sockets": [], "test_poses": []}


def nested_sums(depth):
    return {"sum": [nested_sums(depth - 1)]} if depth else 0


def wide_variants():
    names = [str(i) for i in range(1001)]
    return gate() | {
        "variants": {"slots": names, "finishes": [{"name": name, "materials": {}} for name in names]}
    }


def poses_of_many_controls():
    rig = many_bones(1, deep=False, poses=1700)
    return rig | {"controls": [{"name": str(i)} for i in range(30000)]}


PAST_A_LIMIT = {
    "bones: too many items: 30001; the limit is 30000": lambda: many_bones(30001, deep=True),
    "controls: too many items": lambda: gate() | {"controls": [{"name": str(i)} for i in range(30001)]},
    "too many parts; the limit is 30000": lambda: (
        gate() | {"part_groups": {"groups": [[{"part": "p", "links": ["q"] * 30000}]]}}
    ),
    "too many poses; the limit for a rig of this size is 1666": poses_of_many_controls,
    "slots times finishes is 1000000": wide_variants,
    "too many values; the limit is what fits in 640 MiB": lambda: '{"bones": [' + "{}," * 10**7 + "{}]}",
    "the name is too long; the limit is 1024 bytes": lambda: gate("x" * 1025),
    "nested too deeply; the limit is 2048 levels": lambda: "[" * 100000,
    "values are nested too deeply; the limit is 64": lambda: with_location(nested_sums(65)),
    "too many terms; the limit is 1000000": lambda: with_location(
        {"sum": [{"expression": "1" + "+1" * 999}] * 1000}
    ),
    "sum: too many items: 1001; the limit is 1000": lambda: with_location({"sum": [0] * 1001}),
    "nested too deeply; the limit is 1000 levels": lambda: with_location({"expression": "(" * 100000}),
}


@pytest.mark.parametrize("message", PAST_A_LIMIT)
def test_past_a_limit_the_refusal_is_clear(capped, message):
    errors = capped("check", PAST_A_LIMIT[message](), status=1).stderr
    assert message in errors
    assert len(errors) < 1000


def cost_of_gen(folder, rig):
    """The pages of memory that it touches, and the bytes that it writes."""
    folder.mkdir()
    (folder / "map.json").write_text(json.dumps(rig))
    before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_minflt
    subprocess.run([harness.RIGC, "gen", folder / "map.json", "-o", folder], check=True)
    pages = resource.getrusage(resource.RUSAGE_CHILDREN).ru_minflt - before
    return pages, sum(path.stat().st_size for path in folder.glob("*.c"))


@pytest.mark.parametrize("deep", [True, False], ids=["deep", "wide"])
def test_memory_and_output_grow_linearly(tmp_path, deep):
    small, large = (cost_of_gen(tmp_path / str(count), many_bones(count, deep, 5)) for count in (400, 4000))
    assert large[0] < 15 * small[0]
    assert large[1] < 15 * small[1]
