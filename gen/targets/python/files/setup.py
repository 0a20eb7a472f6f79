"""The library is compiled already, so this only marks the package as being for this system."""

import keyword
import sys
from pathlib import Path

import setuptools


class Compiled(setuptools.Distribution):
    def has_ext_modules(self) -> bool:
        return True


name = Path("pyproject.toml").read_text().split('"')[1]
if keyword.iskeyword(name) or name in {*sys.stdlib_module_names, "numpy"}:
    sys.exit(f'Python has a "{name}" of its own; give the rig another "asset" name, and build it again')
setuptools.setup(distclass=Compiled, packages=[name], package_data={name: ["librig.so", "py.typed"]})
