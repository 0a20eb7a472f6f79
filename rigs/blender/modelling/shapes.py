"""Closed solids as plain vertex and face lists, in rig space."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass

import bmesh
from mathutils import Matrix, Vector

Point = Sequence[float]
Outline = Sequence[tuple[float, float]]

X, Y, Z = (1, 0, 0), (0, 1, 0), (0, 0, 1)
SIDES = (("L", 1), ("R", -1))  # a name's suffix, and the sign of y


@dataclass
class Shape:
    vertices: list[Vector]
    faces: list[list[int]]
    smooth: bool = False


def loft(rings: Sequence[Sequence[Point]], chamfer: float = 0, smooth: bool = False) -> Shape:
    """Skins rings of equally many points, and caps both ends."""
    mesh = bmesh.new()
    rows = [[mesh.verts.new(point) for point in ring] for ring in rings]
    for row, following in itertools.pairwise(rows):
        for i in range(len(row)):
            mesh.faces.new((row[i - 1], row[i], following[i], following[i - 1]))
    mesh.faces.new(rows[0])
    mesh.faces.new(rows[-1])
    bmesh.ops.recalc_face_normals(mesh, faces=mesh.faces)
    if chamfer:
        corners = [edge for edge in mesh.edges if edge.calc_face_angle(0) > math.radians(40)]
        bmesh.ops.bevel(mesh, geom=corners, offset=chamfer, segments=1, affect="EDGES", clamp_overlap=True)
    mesh.verts.index_update()
    faces = [[vertex.index for vertex in face.verts] for face in mesh.faces]
    return Shape([vertex.co.copy() for vertex in mesh.verts], faces, smooth)


def slab(outline: Outline, y0: float, y1: float, chamfer: float = 0) -> Shape:
    """A side view, as (x, z) pairs, given thickness."""
    return loft([[(x, y, z) for x, z in outline] for y in (y0, y1)], chamfer)


def box(a: Point, b: Point, chamfer: float = 0) -> Shape:
    """`a` and `b` are opposite corners."""
    return slab([(a[0], a[2]), (b[0], a[2]), (b[0], b[2]), (a[0], b[2])], a[1], b[1], chamfer)


def cross_axes(direction: Vector) -> tuple[Vector, Vector]:
    """Two unit vectors across `direction`. The first is level."""
    level = Vector(Z).cross(direction)
    level = level.normalized() if level.length > 1e-6 else Vector(Y)
    return level, direction.cross(level).normalized()


def beam(a: Point, b: Point, width: float, height: float) -> Shape:
    """A rectangular bar, whose width lies level."""
    level, up = cross_axes(Vector(b) - Vector(a))
    corners = [(level * width * i + up * height * j) / 2 for i, j in ((1, 1), (-1, 1), (-1, -1), (1, -1))]
    return loft([[Vector(end) + corner for corner in corners] for end in (a, b)])


def circle(centre: Vector, across: tuple[Vector, Vector], radius: float, count: int) -> list[Vector]:
    angles = [math.tau * i / count for i in range(count)]
    return [centre + (across[0] * math.cos(a) + across[1] * math.sin(a)) * radius for a in angles]


def lathe(centre: Point, axis: Point, outline: Outline, count: int = 24) -> Shape:
    """Turns (distance along the axis, radius) pairs about an axis."""
    unit = Vector(axis).normalized()
    rings = [circle(Vector(centre) + unit * along, cross_axes(unit), r, count) for along, r in outline]
    return loft(rings, smooth=True)


def tube(a: Point, b: Point, radius: float) -> Shape:
    axis = Vector(b) - Vector(a)
    return lathe(a, axis, [(0, radius), (axis.length, radius)], 12 if radius < 0.1 else 24)


def disc(centre: Point, axis: Point, radius: float, thickness: float) -> Shape:
    half = Vector(axis).normalized() * thickness / 2
    return tube(Vector(centre) - half, Vector(centre) + half, radius)


def pipe(path: Sequence[Point], radius: float, count: int = 12) -> Shape:
    """A round bar bent along a path."""
    points = [Vector(point) for point in path]
    heading = points[1] - points[0]
    across = cross_axes(heading)
    rings = []
    for i, point in enumerate(points):
        behind, ahead = points[max(i - 1, 0)], points[min(i + 1, len(points) - 1)]
        tangent = (point - behind).normalized() + (ahead - point).normalized()
        turn = heading.rotation_difference(tangent)
        heading, across = tangent, (turn @ across[0], turn @ across[1])
        rings.append(circle(point, across, radius, count))
    return loft(rings, smooth=True)


def arc(centre: tuple[float, float], radius: float, from_deg: float, to_deg: float) -> Outline:
    """Part of a circle in a side view. Angles run from +X towards +Z."""
    steps = math.ceil(abs(to_deg - from_deg) / 12)
    angles = [math.radians(from_deg + (to_deg - from_deg) * i / steps) for i in range(steps + 1)]
    return [(centre[0] + radius * math.cos(a), centre[1] + radius * math.sin(a)) for a in angles]


def band(centre: tuple[float, float], radius: float, span_deg: tuple[float, float], thick: float) -> Outline:
    """The side view of a curved sheet, such as a mudguard."""
    return [*arc(centre, radius, *span_deg), *reversed(arc(centre, radius + thick, *span_deg))]


def around(shape: Shape, centre: Point, axis: Point, count: int, phase: float = 0) -> list[Shape]:
    """Copies evenly spaced about an axis. `phase` is in spacings."""
    turns = [Matrix.Rotation(math.tau * (i + phase) / count, 3, Vector(axis)) for i in range(count)]
    pivot = Vector(centre)
    return [
        Shape([pivot + t @ (v - pivot) for v in shape.vertices], shape.faces, shape.smooth) for t in turns
    ]


def spread(first: float, last: float, count: int) -> list[float]:
    return [first + (last - first) * i / (count - 1) for i in range(count)]
