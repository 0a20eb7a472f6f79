"""The viewer and the web package in a second browser."""

import json

import expected
from test_machines import mean_colour


def test_the_viewer(firefox, prepared, preview, open_page):
    page = open_page(preview(prepared("outfitted").blend), firefox)
    assert page.read("#verdict") == "PASS"
    red, green, _ = mean_colour(page)
    page.click("[value=green]")
    page.settle()
    new_red, new_green, _ = mean_colour(page)
    assert new_green - new_red > green - red + 1
    page.type_into("input[aria-label=lift]", "0.5")
    assert page.read("#control-0", "value") == "0.5"
    assert "Lamp.Emission Strength\n2" in page.read("#outputs")


def test_the_package(firefox, prepared, site, open_page):
    page = site.load(open_page(f"{site.url}/blank.html", firefox), machine="outfitted")
    pose = prepared("outfitted").poses[0]
    drawn = page.run(f"Object.assign(machine.controls, {json.dumps(pose['controls'])}), drawn(machine)")
    assert expected.worst_gap(pose, drawn)[0] < expected.TOLERANCE
