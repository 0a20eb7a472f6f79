import functools

import expected
import harness
import pytest
from chromium import Chromium
from firefox import Firefox
from website import Site


def running(kind, tmp_path_factory):
    browser = kind(tmp_path_factory.mktemp("profile"))
    yield browser
    browser.close()


@pytest.fixture(scope="session")
def chromium(tmp_path_factory):
    yield from running(Chromium, tmp_path_factory)


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    yield from running(Firefox, tmp_path_factory)


@pytest.fixture
def open_page(chromium):
    """open_page(path or URL), by default in Chromium."""
    pages = []

    def open_one(place, browser=chromium):
        pages.append(browser.open(place if isinstance(place, str) else place.resolve().as_uri()))
        return pages[-1]

    yield open_one
    for page in pages:
        page.settle()
        page.close()


@pytest.fixture(scope="session")
def scene(tmp_path_factory, blender):
    """scene(name) gives the .blend of one of own_scenes.py."""
    folder = tmp_path_factory.mktemp("rigs")
    blender(harness.ROOT / "tests/browser/own_scenes.py", folder)
    return lambda name: folder / f"{name}.blend"


@pytest.fixture(scope="session")
def prepared(scene):
    """prepared(name) gives the files and Blender's poses of such a scene, or of a rig of tests/engines."""
    return functools.cache(lambda name: expected.prepare(name, scene(name).parent))


@pytest.fixture(scope="session")
def preview(tmp_path_factory, rigc):
    """preview(path, *options) gives the page of a .blend or a map."""

    @functools.cache
    def write(source, *options):
        page = tmp_path_factory.mktemp("page") / f"a {source.stem}.html"
        rigc("preview", source, "-o", page, *(["--poses", 8] if source.suffix == ".blend" else []), *options)
        return page

    return write


@pytest.fixture(scope="session")
def site(tmp_path_factory, prepared):
    served = Site(tmp_path_factory.mktemp("site"), prepared)
    yield served
    served.close()
