"""The rigc exporter. As an add-on it starts here; `rigc export` starts it through headless.py."""

bl_info = {
    "name": "rigc rig map",
    "description": "Compile a mechanical rig to C",
    "version": (0, 1, 0),
    "blender": (3, 4, 0),
    "location": "File > Export > Rig map, and the rigc tab of the 3D viewport's sidebar",
    "category": "Import-Export",
}


# The user interface is imported late, so that a headless export does without it.
def register() -> None:
    from .front import addon

    addon.register()


def unregister() -> None:
    from .front import addon

    addon.unregister()
