"""The exporter's cases. Each is a function in exporter/cases_*.py, and all run inside one Blender.

The compiler must then reproduce the test poses of every map that a case exported.
"""

import ast
import json
from pathlib import Path

import pytest

FOLDER = Path(__file__).parent / "exporter"
CASES = [
    f"{path.stem}.{item.name}"
    for path in sorted(FOLDER.glob("cases_*.py"))
    for item in ast.parse(path.read_text(encoding="utf-8")).body
    if isinstance(item, ast.FunctionDef) and not item.name.startswith("_")
]


@pytest.fixture(scope="module")
def outcomes(request, blender, tmp_path_factory):
    """A folder with one of its own for each selected case."""
    folder = tmp_path_factory.mktemp("exporter")
    selected = [
        item.callspec.params["case"] for item in request.session.items if item.module is request.module
    ]
    blender(FOLDER / "run_cases.py", folder, *selected)
    return folder


@pytest.mark.parametrize("case", CASES)
def test_exporter(case, outcomes, rigc):
    outcome = json.loads((outcomes / case / "outcome").read_text())
    if outcome["failure"]:
        pytest.fail(outcome["failure"], pytrace=False)
    if maps := sorted((outcomes / case).glob("*.json")):
        result = rigc("check", *maps)
        assert f"passed={len(maps)} of {len(maps)}" in result.stdout
        assert "unknown key" not in result.stderr
