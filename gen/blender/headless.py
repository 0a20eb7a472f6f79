"""What `rigc export` has Blender run: blender -b model.blend --python headless.py -- --output map.json

From another script, `runpy.run_path("headless.py")["load_package"]()` makes `rigc_exporter` importable.
"""

import importlib
import importlib.util
import sys
from pathlib import Path

PACKAGE = "rigc_exporter"


def load_package() -> None:
    """Imports this folder as a package, whatever the folder is called, and writes nothing into it."""
    sys.dont_write_bytecode = True
    spec = importlib.util.spec_from_file_location(PACKAGE, Path(__file__).with_name("__init__.py"))
    if PACKAGE not in sys.modules and spec and spec.loader:
        sys.modules[PACKAGE] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(sys.modules[PACKAGE])


if __name__ == "__main__":
    load_package()
    importlib.import_module(PACKAGE + ".front.command").main(sys.argv[sys.argv.index("--") + 1 :])
