import pytest
from chromium import Chromium, Page


@pytest.fixture(scope="session")
def browser(tmp_path_factory):
    chromium = Chromium(tmp_path_factory.mktemp("profile"))
    yield chromium
    chromium.close()


@pytest.fixture
def open_page(browser):
    """open_page(path). Every page must end its test without an error or a request to the outside."""
    pages = []

    def open_one(path):
        pages.append(Page(browser, path))
        return pages[-1]

    yield open_one
    for page in pages:
        page.settle()
        page.close()
        assert page.errors() == []
        assert page.outside_requests() == []


@pytest.fixture(scope="session")
def machine_page(tmp_path_factory, root, blender, rigc):
    """machine_page(name) models a machine and gives the path of its page."""
    folder = tmp_path_factory.mktemp("machines")

    def build(name):
        blender(root / f"rigs/blender/{name}.py", folder / f"{name}.blend")
        rigc("preview", folder / f"{name}.blend", "-o", folder / f"{name}.html")
        return folder / f"{name}.html"

    return build
