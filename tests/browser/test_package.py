"""The package of `rigc build --for web`, used as a page would use it."""

import json
import math

import expected
import numpy as np
import pytest
from pytest import approx


@pytest.fixture
def load(site, open_page):
    """load(tractor="maxxum_150") gives a blank page with those machines in its variables."""
    return lambda **machines: site.load(open_page(f"{site.url}/blank.html"), **machines)


def y_up(point):
    x, y, z = point
    return [x, z, -y]


def assert_drawn_as_in_blender(page, poses):
    for pose in poses:
        page.run(f"Object.assign(machine.controls, {json.dumps(pose['controls'])}); null")
        gap, name = expected.worst_gap(pose, json.loads(page.run("JSON.stringify(drawn(machine))")))
        print(f"worst gap: {1000 * gap:.4f} mm")
        assert gap < expected.TOLERANCE, name
        assert all(
            not page.run(f"machine.object.getObjectByName({json.dumps(each)}).visible")
            for each in pose["hidden"]
        )


@pytest.mark.parametrize("name", [*expected.MACHINES, *expected.SCENES, "webbed"])
def test_each_vertex_is_where_blender_has_it(name, load, prepared):
    assert_drawn_as_in_blender(load(machine=name), prepared(name).poses)


def test_outputs_reach_one_machine_alone(load):
    page = load(raised="outfitted", other="outfitted")
    page.run("raised.controls.lift = 0.75; drawn(raised); drawn(other); null")
    look = """[{0}.object.getObjectByName('Flag').visible, paint({0}, 'Lamp').color.b,
        ...paint({0}, 'Lamp').emissive.clone().multiplyScalar(paint({0}, 'Lamp').emissiveIntensity)]"""
    assert page.run(look.format("raised")) == approx([True, 0.75, 3, 1.5, 0])
    assert page.run(look.format("other")) == approx([False, 0, 0, 0, 0])
    assert page.run("raised.controls.lift = 1; raised.outputs['Bellows.Squash: 1/2']") == approx(0.9)
    geometry = "{}.object.getObjectByName('Drum').children[0].geometry"
    assert page.run(f"{geometry.format('raised')} === {geometry.format('other')}")


def test_variants_and_parts(load):
    page = load(machine="outfitted", other="outfitted")
    page.run("machine.variant = 'green'; machine.choosePart('Fork'); machine.update(0.125)")
    assert page.run("[machine, other].flatMap((each) => [...paint(each, 'Bucket').color])") == approx(
        [0.1, 0.8, 0.1, 0.8, 0.1, 0.1]
    )
    opacities = """['Bucket', 'Fork', 'Tine', 'Drum'].map((name) =>
        {0}.object.getObjectByName(name).visible ? paint({0}, name).opacity : 0)"""
    assert page.run(opacities.format("machine")) == approx([0.8, 0.25, 0.25, 1])
    assert page.run("paint(machine, 'Fork').transparent && machine.isMoving")
    page.run("machine.update(1)")
    assert page.run(opacities.format("machine")) == [0, 1, 1, 1]
    assert not page.run("paint(machine, 'Fork').transparent || machine.isMoving")
    assert page.run(opacities.format("other")) == [1, 0, 0, 1]

    page.run("other.choosePart('Fork')")
    page.wait_for("(other.object.updateMatrixWorld(), !other.isMoving)")  # by the clock
    assert page.run(opacities.format("other")) == [0, 1, 1, 1]


def test_a_socket_is_in_metres_and_follows_without_an_update(load):
    page = load(machine="objects_alone")
    page.run("window.pin = machine.sockets.Pin; machine.object.position.x = 5; null")
    page.run("Object.assign(machine.controls, {slew: Math.PI / 2 - 0.3, reach: 0.5}); null")
    assert page.run("place(pin)") == approx(y_up([5 - 0.2, 1.6, 1.6]), abs=1e-6)


def test_a_sprayer_hangs_on_a_tractor(load, prepared, rigc):
    page = load(tractor="maxxum_150", sprayer="boom_sprayer")
    page.run("""window.scene = new THREE.Scene().add(tractor.object);
        sprayer.hitch(tractor, 'rear_attachment');
        tractor.object.position.set(3, 0, 4); tractor.object.rotation.y = Math.PI / 2;
        tractor.controls.rear_hitch_lift_deg = 20""")
    posed = rigc("eval", prepared("maxxum_150").map, "--json", "rear_hitch_lift_deg=20")
    x, y, z = json.loads(posed.stdout)["bones"]["rear_attachment"]["head"]
    assert page.run("place(sprayer.object)") == approx([3 - y, z, 4 - x], abs=1e-6)

    page.run("tractor.reset(); sprayer.swing.setFromAxisAngle(new THREE.Vector3(0, 1, 0), 0.5); null")
    half = (math.pi / 2 + 0.5) / 2
    assert np.abs(page.run("turn(sprayer.object).toArray()")) == approx(
        [0, math.sin(half), 0, math.cos(half)], abs=1e-6
    )

    left = page.run("sprayer.unhitch(); place(sprayer.object)")
    assert left == approx(page.run("place(tractor.bones.rear_attachment)"))
    page.run("tractor.object.position.x = 9")
    assert page.run("sprayer.object.parent === scene && place(sprayer.object)") == approx(left)


def test_a_coupling_lies_on_its_mount_whatever_each_rig_space_is(load):
    page = load(crane="objects_alone", tool="outfitted", arm="stretched")
    page.run("""tool.hitch(crane, 'Pin', 'Hitch'); arm.hitch(tool, 'arm', 'lower');
        crane.controls.slew = tool.controls.lift = arm.controls.turn = 0.6""")
    for own, mount in (("arm.bones.lower", "tool.bones.arm"), ("tool.sockets.Hitch", "crane.sockets.Pin")):
        assert page.run(f"place({own})") == approx(page.run(f"place({mount})"), abs=1e-6)
        assert page.run(f"turn({own}).angleTo(turn({mount}))") < 1e-6
    assert "cannot hang on itself" in page.run("thrown(() => crane.hitch(arm, 'lower'))")


def test_wheels_stand_on_the_scenes_ground(load):
    page = load(cart="cart")
    page.run("""const slope = new THREE.Mesh(new THREE.PlaneGeometry(50, 50).rotateX(-Math.PI / 2));
        slope.rotation.z = Math.atan(0.1);
        cart.ground = window.scene = new THREE.Scene().add(slope, cart.object);
        cart.object.position.x = 3; cart.object.rotation.y = Math.PI;
        cart.controls.travel = 0.5;
        scene.updateMatrixWorld()""")
    assert page.run("place(cart.bones.Down)") == approx([1.9, 0.19, 0], abs=1e-6)
    assert page.run("place(cart.bones.Up)") == approx([3.1, 0.31, 0], abs=1e-6)
    normal = page.run("new THREE.Vector3(0, 0, 1).applyQuaternion(turn(cart.bones.Up)).toArray()")
    assert normal == approx(np.array([-0.1, 1, 0]) / math.hypot(0.1, 1), abs=1e-6)

    page.run("""cart.ground = ({bone, ray}) => bone === 'Up' ? null : {point: ray.origin.clone().setY(0.4)};
        cart.update(0)""")
    assert page.run("[place(cart.bones.Down)[1], place(cart.bones.Up)[1]]") == approx([0.4, -1], abs=1e-6)


def test_sequences_play_seek_and_blend(load):
    page = load(sprayer="boom_sprayer")
    angle = "sprayer.controls.boom_deg"
    open_angle, duration = page.run(f"[{angle}, sprayer.durations.fold]")
    assert page.run(f"sprayer.play('fold'); sprayer.update(99); [{angle}, sprayer.isMoving]") == [90, False]
    assert page.run(f"sprayer.play('fold', {{speed: -1}}); sprayer.update(99); {angle}") == open_angle
    page.run(f"sprayer.play('fold', {{loop: true}}); sprayer.update({2.5 * duration})")
    assert page.run("[sprayer.playback.seconds, sprayer.isMoving]") == approx([duration / 2, True])
    ends = f"{{sequence: 'fold', seconds: 0}}, {{sequence: 'fold', seconds: {duration}}}"
    assert page.run(f"sprayer.blend({ends}, 0.25); {angle}") == approx(0.75 * open_angle + 22.5)


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        ("machine.controls.lfit = 1", "lfit"),
        ("machine.controls.lift = NaN", '"lift" takes a finite number'),
        ("machine.variant = 'blue'", 'no variant "blue"; the rig has "red", "green"'),
        ("machine.play('wave')", 'no sequence "wave"'),
        ("machine.choosePart('Drum')", 'no part "Drum"'),
        ("machine.update()", "cannot advance"),
    ],
)
def test_a_mistake_throws_and_changes_nothing(load, mistake, message):
    page = load(machine="outfitted")
    assert message in page.run(f"thrown(() => {{ 'use strict'; {mistake}; }})")
    assert page.run("[machine.controls.lift, machine.variant]") == [0, "red"]


def test_a_fleet_outgrows_the_first_memory(load, site):
    page = load(first="outfitted")
    lifts = page.run(f"""(async () => {{
        const {{load}} = await import('{site.url}/outfitted/index.js'), fleet = [first];
        first.controls.lift = 0;
        while (fleet.length < 500) fleet.push(await load()), fleet.at(-1).controls.lift = fleet.length - 1;
        return fleet.map(({{controls}}) => controls.lift);
    }})()""")
    assert lifts == list(range(500))


def test_the_example_drives(site, open_page):
    site.build("maxxum_150")
    site.build("boom_sprayer")
    page = open_page(f"{site.url}/index.html")
    assert page.screenshot() != page.screenshot()
    page.run("requestAnimationFrame = () => {}; null")


PROGRAM = """import { load, type Machine } from 'outfitted';
const machine: Machine = await load();
machine.controls.lift = 1;
machine.variant = 'green';
(await load()).hitch(machine, 'Hitch', 'base');
console.log(machine.outputs['Lamp.Emission Strength']);
export function mistakes() {
  // @ts-expect-error
  machine.controls.lfit = 1;
  // @ts-expect-error
  machine.hitch(machine, 'Nowhere');
}
"""


def test_npm_installs_it_for_node_and_typescript(site, prepared, root, run, rigc):
    package = site.build("outfitted")
    (package / "notes.txt").write_text("mine")
    rigc("build", prepared("outfitted").blend, "--for", "web", "-o", package, "--poses", 8)
    assert (package / "notes.txt").read_text() == "mine"
    site.npm("install", "./outfitted")
    tools = root / "tests/javascript/node_modules"
    (site.folder / "node_modules/@types").symlink_to(tools / "@types")
    (site.folder / "program.ts").write_text(PROGRAM)
    options = ["--strict", "--module", "nodenext", "--target", "es2022", "--skipLibCheck", "false"]
    run(tools / ".bin/tsc", *options, "program.ts", cwd=site.folder)
    assert run("node", "program.js", cwd=site.folder).stdout == "4\n"
