"""Materials, and those that all the machines use."""

from dataclasses import dataclass

import bpy


@dataclass(frozen=True)
class Material:
    name: str
    srgb: int
    roughness: float = 0.45
    metallic: float = 0
    alpha: float = 1

    def datablock(self) -> bpy.types.Material:
        if self.name in bpy.data.materials:
            return bpy.data.materials[self.name]
        colour = [linear((self.srgb >> shift & 255) / 255) for shift in (16, 8, 0)]
        material = bpy.data.materials.new(self.name)
        material.diffuse_color = (*colour, self.alpha)
        material.blend_method = "BLEND" if self.alpha < 1 else "OPAQUE"
        material.use_backface_culling = True
        material.use_nodes = True
        inputs = material.node_tree.nodes["Principled BSDF"].inputs
        inputs["Base Color"].default_value = (*colour, 1)
        inputs["Roughness"].default_value = self.roughness
        inputs["Metallic"].default_value = self.metallic
        inputs["Alpha"].default_value = self.alpha
        return material


def linear(srgb: float) -> float:
    return srgb / 12.92 if srgb <= 0.04045 else float(((srgb + 0.055) / 1.055) ** 2.4)


IRON = Material("Cast iron", 0x34373B, 0.6)
STEEL = Material("Steel grey — worn", 0x7C8188, 0.5, 0.5)
CHROME = Material("Chrome", 0xE4E8EC, 0.2, 1)
RUBBER = Material("Rubber", 0x1E1E20, 0.9)
PLASTIC = Material("Black plastic", 0x17181A, 0.55)
GLASS = Material("Glass", 0x7FA6B8, 0.08, alpha=0.3)
SEAT = Material("Seat", 0x4A4D52, 0.85)
LAMP = Material("Lamp", 0xFFF8E0, 0.2)
AMBER = Material("Amber lens", 0xFF9A1A, 0.25)
RED_LENS = Material("Red lens", 0xD81E18, 0.25)
YELLOW = Material("Safety yellow", 0xF2C018)
