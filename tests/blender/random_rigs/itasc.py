"""Chains with exact solutions under the iTaSC solver, in its Animation mode."""

from functools import partial

from .features import register
from .ik import HINGE_X, POSED, RIGID, STRETCHY, chain
from .linkages import linkage


def under_itasc(draft, build, precision):
    build(draft)
    for pose in {part.object.pose for part in draft.parts if part.bone_name}:
        pose.ik_solver = "ITASC"
        pose.ik_param.mode = "ANIMATION"
        if precision:
            pose.ik_param.precision, pose.ik_param.iterations = precision, 1000


BUILDS = {
    **{letters: partial(linkage, letters=letters) for letters in ("xm", "xxV", "xs", "xP", "ylxm")},
    "wrist": partial(linkage, letters="yxxb", use_rotation=True),
    "influence": partial(linkage, letters="xx", influence=0.6),
    "pole": partial(chain, locks=("", ""), pole=True),
    "posed_hinge": partial(chain, locks=(HINGE_X,), shape=POSED, reach=1.3),
    "posed_slider": partial(chain, locks=(RIGID,), joints=STRETCHY, shape=POSED),
}
for name, build in BUILDS.items():
    register(f"iTaSC:{name}", partial(under_itasc, build=build, precision=1e-4), stacks=False)
register(
    "iTaSC:default_precision",
    partial(under_itasc, build=partial(linkage, letters="xx"), precision=None),
    stacks=False,
)
