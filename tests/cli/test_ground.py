"""A program drops a cart's wheels on its own ground, through the probes."""

import json

import pytest


def dropped(name, origin, **more):
    shrinkwrap = {"type": "SHRINKWRAP", "height": f"{name}_m", "project_axis": "NEG_Z", "distance": 0.25}
    placed = {"rest": {"origin": origin}, "location": origin, "constraints": [shrinkwrap]}
    return {"name": name, "kind": "object", **placed, **more}


# The trailer's ray starts 1 m behind the cart and 1 m above it, wherever the ground has put the cart.
CART = {
    "format_version": 2,
    "asset": "cart",
    "controls": [{"name": "trailer_m"}, {"name": "cart_m"}],
    "bones": [dropped("cart", [0, 0, 2]), dropped("trailer", [-1, 0, 1], parent="cart")],
}

PROGRAM = r"""
#include <stdio.h>
#include <stdlib.h>
#include "cart.h"

int main(int argc, char **argv) {
    static rig_real storage[CART_INSTANCE_SIZE];
    const rig_rigid placement = {{0, 0, 1, 0}, {10, 0, 5}};
    rig_instance cart;
    rig_ray ray;
    rig_rigid frame;
    if (argc < 2 || !rig_instance_init(&cart, &cart_rig, NULL, storage, CART_INSTANCE_SIZE)) return 1;
    rig_instance_place(&cart, placement);
    for (int probe = 0; rig_instance_probe(&cart, probe, &ray); probe++) {
        const rig_vec3 hit = {ray.origin.x, ray.origin.y, ray.origin.x / 2 + (rig_real)atof(argv[1])};
        if (!rig_instance_set_ground(&cart, probe, argc > 2 ? NULL : &hit, NULL)) return 2;
        printf("%g %g %g ", (double)ray.origin.x, (double)ray.origin.z, (double)ray.direction.z);
    }
    rig_instance_update(&cart);
    for (int bone = 0; rig_instance_bone(&cart, bone, RIG_SPACE_WORLD, &frame); bone++)
        printf("%g ", (double)frame.t.z);
    return CART_PROBE_COUNT != 2;
}
"""


@pytest.fixture(scope="module")
def drop(rigc, cc, run, tmp_path_factory):
    folder = tmp_path_factory.mktemp("ground")
    (folder / "cart.json").write_text(json.dumps(CART))
    (folder / "main.c").write_text(PROGRAM)
    rigc("gen", folder / "cart.json", "-o", folder, "--with-runtime")
    cc("-DRIG_FLOAT", *folder.glob("*.c"), "-o", folder / "main")
    return lambda *arguments: list(map(float, run(folder / "main", *arguments).stdout.split()))


def test_each_wheel_stands_on_the_slope_under_its_own_ray(drop):
    assert drop(1) == pytest.approx([10, 7, -1, 11, 7.25, -1, 6.25, 6.75], abs=1e-5)


def test_ground_above_a_ray_or_none_moves_nothing(drop):
    for arguments in [9], [1, "none"]:
        assert drop(*arguments)[-2:] == pytest.approx([7, 8], abs=1e-5)


def test_a_height_that_is_no_control_is_refused(rigc, tmp_path):
    bone = dropped("cart", [0, 0, 2])
    bone["constraints"][0]["height"] = 1
    (tmp_path / "cart.json").write_text(json.dumps(CART | {"bones": [bone]}))
    assert "must be the name of a control" in rigc("check", tmp_path / "cart.json", status=1).stderr
