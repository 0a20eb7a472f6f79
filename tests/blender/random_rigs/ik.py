"""Features of IK: the shapes of chains, their joints, and the constraint's settings."""

from functools import partial

from .features import feature, register

HINGE_X, HINGE_Z, TWIST, RIGID = "yz", "xy", "xz", "xyz"  # by the axes that they lock


def add_link(draft, parent, motion="still", **placing):
    """A bone that IK can take: in its parent's armature, and neither sheared nor mirrored."""
    traits = draft.traits
    draft.traits = traits - {"several_armatures", "negative_scale", "near_minus_y"}
    link = draft.add_part(kind="bone", parent=parent, motion=motion, **placing)
    draft.traits = traits
    if "non_uniform_scale" in traits:
        link.bone.inherit_scale = draft.rng.choice(("NONE", "AVERAGE"))
    return link


def add_links(draft, parent, count, *, flat=False, gap=0.0, motion="still"):
    """Bones end to end, each bent from the last. `flat` ones lie in one plane."""
    links, at, heading = [], parent.bone.tail_local.copy(), draft.vector(1)
    for _ in range(count):
        heading = heading.normalized() + draft.vector(1).cross(heading).normalized()
        if flat:
            heading.x, heading.y = 0, abs(heading.y) + 0.1
            heading.z = -1 if len(links) % 2 else 1
        head = at + draft.vector(gap)
        at = head + heading.normalized() * draft.rng.uniform(0.5, 1)
        links.append(parent := add_link(draft, parent, motion, head=head, tail=at))
    return links


def add_goal(draft, base, links, *, motion="free", reach=0.8):
    """A moving bone near the chain's end, placed before the chain in the dependency order."""
    head = links[0].bone.head_local.lerp(links[-1].bone.tail_local, reach)
    return add_link(draft, base, motion, head=head, before=links[0])


def add_ik(draft, base, links, *, pole=False, **settings):
    goal = add_goal(draft, base, links, reach=settings.pop("reach", 0.8))
    constraint = draft.constrain(links[-1], "IK", goal, **{"chain_count": len(links), **settings})
    if pole:
        side = add_link(draft, base, "slide", head=draft.vector(1).normalized() * 4, before=links[0])
        draft.aim(constraint, side, "pole_target", "pole_subtarget")
        constraint.pole_angle = draft.rng.uniform(-3, 3)
    return constraint


def set_joint(draft, link, locks="", limits="", stiff=False, stretch=False):
    rng, bone = draft.rng, link.holder
    for axis in "xyz":
        setattr(bone, f"lock_ik_{axis}", axis in locks)
        setattr(bone, f"use_ik_limit_{axis}", axis in limits)
        setattr(bone, f"ik_min_{axis}", -rng.uniform(0.2, 0.9))
        setattr(bone, f"ik_max_{axis}", rng.uniform(0.2, 0.9))
        setattr(bone, f"ik_stiffness_{axis}", rng.uniform(0, 0.8) if stiff else 0)
    bone.ik_stretch = rng.uniform(0.05, 1) if stretch else 0


def chain(draft, locks=("", ""), *, shape=None, joints=None, driven=None, **settings):
    """A chain with a bone for each entry of `locks`, and a bone that rides on its tip."""
    base = add_link(draft, None, "hinge")
    links = add_links(draft, base, len(locks), **(shape or {}))
    for link, locked in zip(links, locks, strict=True):
        set_joint(draft, link, locked, **(joints or {}))
    constraint = add_ik(draft, base, links, **settings)
    for name, span in (driven or {}).items():
        draft.drive(constraint, name, span)
    add_link(draft, links[-1], "hinge")
    return base, links, constraint


THREE, POSED, FLAT = ("", "", ""), {"motion": "hinge"}, {"flat": True}
LIMITED, STRETCHY = {"limits": "xyz"}, {"stretch": True}
CHAINS = {
    "one_bone": {"locks": ("",), "reach": 1.3},
    "one_hinge": {"locks": (HINGE_Z,), "joints": LIMITED, "reach": 1.3},
    "one_bone,no_twist": {"locks": ("y",), "shape": POSED, "reach": 1.3},
    "one_bone,pole": {"locks": ("",), "pole": True, "reach": 1.3},
    "slider": {"locks": (RIGID,), "joints": STRETCHY},
    "slider,posed": {"locks": (RIGID,), "joints": STRETCHY, "shape": {"motion": "free"}},
    "slider,in_a_chain": {"locks": (HINGE_X, RIGID, HINGE_Z), "joints": STRETCHY, "shape": POSED},
    "slider,pole": {"locks": (RIGID, ""), "joints": STRETCHY, "shape": POSED, "pole": True},
    "hinged_slider": {"locks": (HINGE_X,), "joints": STRETCHY, "reach": 1.3},
    "two_bones": {},
    "two_bones,pole": {"pole": True},
    "two_bones,pole,knee": {"locks": ("", HINGE_X), "shape": FLAT, "pole": True},
    "two_hinges": {"locks": (HINGE_X, HINGE_X), "shape": FLAT},
    "two_hinges,limits": {"locks": (HINGE_X, HINGE_X), "shape": FLAT, "joints": LIMITED},
    "crank_and_rod": {"locks": (HINGE_X, "")},
    "three_bones": {"locks": THREE},
    "ten_bones": {"locks": ("",) * 10},
    "robot_arm": {"locks": (TWIST, HINGE_X, HINGE_Z), "joints": LIMITED, "shape": POSED},
    "one_lock_each": {"locks": ("x", "y", "z"), "shape": POSED},
    "one_lock_each,limits": {"locks": ("x", "y", "z"), "joints": LIMITED},
    "rigid_link": {"locks": ("", RIGID, ""), "shape": POSED},
    "ball_limits": {"locks": THREE, "joints": LIMITED},
    "one_limit": {"locks": ("", "y", ""), "joints": {"limits": "x"}},
    "stiffness": {"locks": THREE, "joints": {"stiff": True}},
    "stretch": {"locks": THREE, "joints": STRETCHY, "reach": 1.2},
    "use_stretch=False": {"joints": STRETCHY, "use_stretch": False, "reach": 1.2},
    "offsets": {"locks": THREE, "shape": {"gap": 0.3, "motion": "free"}},
    "out_of_reach": {"reach": 1.6},
    "use_tail=False": {"locks": THREE, "use_tail": False, "chain_count": 2, "reach": 0.5},
    "iterations": {"locks": THREE, "iterations": 3},
    "use_rotation": {"locks": THREE, "use_rotation": True, "orient_weight": 0.4, "weight": 0.8},
    "use_location=False": {"use_rotation": True, "use_location": False, "pole": True},
    "driven_weight": {"locks": THREE, "use_rotation": True, "driven": {"weight": (0.2, 1)}},
    "influence": {"locks": THREE, "influence": 0.6, "use_rotation": True},
    "driven_influence": {"locks": (HINGE_X, ""), "shape": POSED, "driven": {"influence": (-0.4, 1.4)}},
    "pole,driven_influence": {"pole": True, "joints": STRETCHY, "driven": {"influence": (-0.4, 1.4)}},
    "driven_pole_angle": {"locks": THREE, "pole": True, "driven": {"pole_angle": (-2, 2)}},
}
for name, options in CHAINS.items():
    register(f"IK:{name}", partial(chain, **options))
for trait in ("uniform_scale", "non_uniform_scale", "inherit_flags", "connected", "stretched_armature"):
    register(f"IK:{trait}", partial(chain, locks=THREE, joints=STRETCHY), traits=(trait,), stacks=False)
register("IK:several_armatures", partial(chain, pole=True), traits=("driven_armature", "scaled_armature"))


@feature
def ik_to_the_root(draft):
    links = [root := add_link(draft, None), *add_links(draft, root, 2)]
    goal = draft.add_part(kind="object", parent=None, motion="free", before=root)
    draft.constrain(links[-1], "IK", goal, chain_count=0)
    add_link(draft, links[-1])


@feature
def ik_without_target(draft):
    _, _, constraint = chain(draft, (HINGE_X, ""), shape=POSED)
    constraint.target = None


@feature
def ik_after_other_constraints(draft):
    """They shape the pose that IK starts from, and see the chain's other bones as they are before IK."""
    base, links, _ = chain(draft, THREE, shape=POSED)
    if "stretched_armature" in draft.traits:
        return  # a constraint in world space would shear the chain, which is refused
    draft.constrain(links[0], "LIMIT_ROTATION", use_limit_x=True, max_x=0.3, owner_space="LOCAL")
    draft.constrain(links[1], "DAMPED_TRACK", base, influence=0.2)
    draft.constrain(links[2], "COPY_ROTATION", links[0], influence=0.3)


@feature
def ik_switch(draft):
    """Of two IK constraints on a bone, the first that has any influence is the one that acts."""
    base, links, _ = chain(draft, driven={"influence": (-1, 1)})
    add_ik(draft, base, links, pole=True)


@feature
def ik_fork(draft):
    """Two chains with one root are solved together."""
    base = add_link(draft, None, "hinge")
    trunk = add_links(draft, base, draft.rng.randint(1, 2))
    for weight in (1, 0.5):
        add_ik(draft, base, trunk + add_links(draft, trunk[-1], 2), weight=weight)
    add_link(draft, trunk[-1])


@feature
def ik_relay(draft):
    """A chain that starts at the tip of another."""
    base = add_link(draft, None, "hinge")
    links = add_links(draft, base, 4)
    add_ik(draft, base, links[:2])
    add_ik(draft, base, links[2:])
    add_link(draft, links[-1])


@feature
def ik_through_a_tip(draft):
    """A chain that runs through the tip of another is solved after it, from its result."""
    base = add_link(draft, None, "hinge")
    links = add_links(draft, base, 4)
    add_ik(draft, base, links[:2])
    add_ik(draft, base, links[draft.rng.randrange(2) :])
    for link in links[2:]:
        link.bone.use_inherit_rotation = True  # anything else is refused
    add_link(draft, links[-1])


def locked_base(draft):
    """A chain that runs to a root that cannot turn, which also carries the target."""
    base = add_link(draft, None, "slide")
    set_joint(draft, base, RIGID)
    links = add_links(draft, base, 2)
    add_ik(draft, base, links, chain_count=0)
    add_link(draft, links[-1])


register("ik_locked_base", locked_base, stacks=False)
