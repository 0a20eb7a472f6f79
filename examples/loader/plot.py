"""Plots a loader's reach, and the force in its lift cylinder over the lift with the bucket level.

rigc build examples/loader/loader.json --for python -o package
pip install ./package matplotlib
python examples/loader/plot.py loader.png
"""

import sys

import loader
import numpy as np
from matplotlib.figure import Figure

LOAD_KN = 10.0  # down on the tip
LIFT, TILT = loader.CONTROLS["lift_stroke"], loader.CONTROLS["tilt_stroke"]
TIP_X, TIP_Z = loader.OUTPUTS["tip_x"], loader.OUTPUTS["tip_z"]


def main(path: str) -> None:
    lifts, tilts = (np.linspace(low, high, 150) for low, high in (loader.RANGES[LIFT], loader.RANGES[TILT]))
    anywhere = loader.outputs(lift_stroke=lifts[:, None], tilt_stroke=tilts)

    # Toward the top, the tilt cylinder may run out of stroke.
    found = loader.solve({"bucket_deg": 0}, start={"lift_stroke": lifts}, free=["tilt_stroke"])
    strokes = found.controls[found.status == loader.Status.OK]
    level = loader.outputs(strokes)

    # By virtual work, a cylinder's force times its travel is the load times the tip's rise.
    forces = LOAD_KN * loader.jacobian(strokes)[:, TIP_Z]

    figure = Figure(figsize=(10, 4), layout="constrained")
    reach, force = figure.add_subplot(121), figure.add_subplot(122)
    reach.scatter(anywhere[..., TIP_X], anywhere[..., TIP_Z], s=2, color="lightgrey", label="any strokes")
    reach.plot(level[:, TIP_X], level[:, TIP_Z], label="bucket level")
    reach.set(title="Reach of the tip", xlabel="x, m", ylabel="z, m", aspect="equal")
    force.plot(level[:, TIP_Z], forces[:, LIFT], label="lift")
    force.plot(level[:, TIP_Z], forces[:, TILT], label="tilt")
    force.set(title=f"Cylinder forces under {LOAD_KN:g} kN", xlabel="height of the tip, m", ylabel="kN")
    reach.legend()
    force.legend()
    figure.savefig(path)
    print(f"level up to {level[:, TIP_Z].max():.2f} m; the lift needs up to {forces[:, LIFT].max():.1f} kN")


if __name__ == "__main__":
    main(sys.argv[1] if len(sys.argv) > 1 else "loader.png")
