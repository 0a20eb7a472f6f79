"""docs/rig-map.schema.json agrees with the reader. tests/map/test_schema.c holds its constraints."""

import copy
import json
import re

import harness
import jsonschema
import pytest

SCHEMA = json.loads((harness.ROOT / "docs/rig-map.schema.json").read_text())
VALIDATOR = jsonschema.Draft202012Validator(SCHEMA)
SAMPLE = json.loads((harness.ROOT / "tests/fuzz/seeds/map/every_key.json").read_text())

# The reader's complaints about form. The others are about meaning, which a schema cannot judge.
ABOUT_FORM = re.compile(r": expected |missing key|unknown key|the choices are|cannot be empty|only in WORLD")
REMOVED = object()


def walk(node, path=()):
    yield path, node
    if isinstance(node, dict | list):
        for key, child in node.items() if isinstance(node, dict) else enumerate(node):
            yield from walk(child, (*path, key))


def changed(path, value):
    rig = parent = copy.deepcopy(SAMPLE)
    for key in path[:-1]:
        parent = parent[key]
    if value is REMOVED:
        del parent[path[-1]]
    else:
        parent[path[-1]] = value
    return rig


def changes():
    """Each part of the sample removed, of another type, and with something added."""
    for path, node in walk(SAMPLE):
        if not path or (isinstance(path[-1], int) and path[-1] > 0 and not isinstance(node, dict)):
            continue
        yield path, REMOVED
        yield path, "?" if isinstance(node, bool) else True
        if isinstance(node, str):
            yield path, "?"
        if isinstance(node, dict):
            yield path, node | {"surplus": 0}


@pytest.fixture(scope="module")
def verdicts(rigc, tmp_path_factory):
    """For each change: what it is, whether the schema accepts it, and the reader's messages."""
    folder = tmp_path_factory.mktemp("changed")
    cases = []
    for i, (path, value) in enumerate(changes()):
        rig = changed(path, value)
        (folder / f"{i}.json").write_text(json.dumps(rig))
        section = {key: rig[key] for key in path[:1] if key in rig}  # validating all of it each time is slow
        rest = {
            key: filler
            for key, filler in [("format_version", 1), ("bones", [{"name": "b"}])]
            if key != path[0]
        }
        cases.append(((path, value), VALIDATOR.is_valid(rest | section), []))
    names = [f"{i}.json" for i in range(len(cases))]
    errors = rigc("gen", "--list-only", *names, "-o", "out", status=1, cwd=folder).stderr
    for number, message in re.findall(r"^(\d+)\.json: (.*)", errors, re.MULTILINE):
        cases[int(number)][2].append(message)
    return cases


@pytest.mark.posix
def test_the_sample_has_every_key_and_both_accept_it(rigc, tmp_path):
    VALIDATOR.check_schema(SCHEMA)
    VALIDATOR.validate(SAMPLE)
    assert rigc("gen", "--list-only", "/dev/stdin", "-o", tmp_path, input=json.dumps(SAMPLE)).stderr == ""
    described = {
        path[-1]
        for path, _ in walk(SCHEMA)
        if path[-2:-1] == ("properties",)
        and path[-3:-2] != ("properties",)
        and path[1:3] != ("constraint", "oneOf")
    }
    assert described - {path[-1] for path, _ in walk(SAMPLE) if path} == set()


def test_what_the_schema_refuses_the_reader_reports(verdicts):
    assert [change for change, valid, messages in verdicts if not valid and not messages] == []


def test_what_the_schema_accepts_has_the_form_that_the_reader_wants(verdicts):
    assert [case for case in verdicts if case[1] and any(map(ABOUT_FORM.search, case[2]))] == []


def test_the_schema_allows_comments_wherever_keys_are_fixed():
    closed = [
        node
        for _, node in walk(SCHEMA)
        if isinstance(node, dict)
        and False in (node.get("additionalProperties"), node.get("unevaluatedProperties"))
    ]
    assert closed and all(node.get("patternProperties") == {"^(comment$|//)": True} for node in closed)


def test_both_have_the_same_choices(verdicts):
    enumerations = {", ".join(map(str, node)) for path, node in walk(SCHEMA) if path[-1:] == ("enum",)}
    messages = "\n".join(
        message
        for (path, _), _, found in verdicts
        if path[-3:] != ("constraints", 0, "type")
        for message in found
    )
    choices = set(re.findall(r"the choices are (.*)", messages))
    assert len(choices) > 10
    assert choices - enumerations == set()


def test_the_manuals_example_and_the_machines_are_valid(root):
    example = re.search(r"```json\n(.*?)```", (root / "docs/map-format.md").read_text(), re.DOTALL)[1]
    VALIDATOR.validate(json.loads(example))
    for path in [*root.glob("rigs/*.json"), *root.glob("tests/compat/**/*.json")]:
        rig = json.loads(path.read_text())
        if not path.name.endswith(".pose3.json"):
            VALIDATOR.validate(rig | {"test_poses": rig.get("test_poses", [])[:1]})
