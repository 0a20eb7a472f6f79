"""The manual points only at things that exist."""

import re

import harness
import pytest

PAGES = [harness.ROOT / "README.md", *sorted((harness.ROOT / "docs").glob("*.md"))]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_each_promise_names_a_test_that_exists(root):
    lines = (root / "docs/promises.md").read_text().splitlines()
    rows = [line for line in lines if line.startswith("| ") and not line.endswith("| Test |")]
    assert rows
    for row in rows:
        tests = re.findall(r"`([\w/.]+)::(\w+)`", row)
        assert tests, row
        for path, name in tests:
            assert re.search(rf"(def|void) {name}\(", (root / "tests" / path).read_text()), name
