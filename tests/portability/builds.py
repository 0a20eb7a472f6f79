"""The compilers, processors and flags that generated code is tried on."""

from dataclasses import dataclass
from pathlib import Path

from harness import ROOT, STRICT_C99, run

RUNTIME = ROOT / "runtime"
BOARD = ROOT / "examples/firmware"
PRECISION_FLAGS = {"double": [], "float": ["-DRIG_FLOAT"]}
CORTEX_M4F = "-mcpu=cortex-m4 -mthumb -mfpu=fpv4-sp-d16 -mfloat-abi=hard -ffreestanding"
ON_THE_BOARD = "qemu-system-arm -M mps2-an386 -display none -semihosting -kernel"


def cpu_has(feature):
    return feature in Path("/proc/cpuinfo").read_text().split()


@dataclass(frozen=True)
class Build:
    name: str
    precision: str
    compiler: str
    emulator: str = ""
    link_flags: tuple = ()

    def __str__(self):
        return f"{self.name}-{self.precision}"

    def cc(self, *arguments, **options):
        flags = [*STRICT_C99, "-ffp-contract=off", *PRECISION_FLAGS[self.precision], f"-I{RUNTIME}"]
        compiler, *own_flags = self.compiler.split()
        return run(compiler, *flags, *own_flags, *arguments, **options)


BOARD_LINK = (f"-I{BOARD}", BOARD / "board.c", "-T", BOARD / "board.ld", "-nostdlib", "-lgcc")

CORTEX_M7 = "-mcpu=cortex-m7 -mthumb -mfpu=fpv5-d16 -mfloat-abi=hard -ffreestanding"
HERE = Path(__file__).parent
RV32F = (
    "--target=riscv32 -march=rv32imfc -mabi=ilp32f -mno-relax -ffreestanding -fuse-ld=lld -Qunused-arguments"
)
RV32_LINK = (f"-I{BOARD}", HERE / "bare_rv32.c", "-nostdlib", "-static")
WASM = "--target=wasm32 -ffreestanding"
WASM_LINK = (f"-I{BOARD}", "-nostdlib", "-Wl,--no-entry,--export=main,--allow-undefined")

# Where this processor lacks the instructions, QEMU supplies AVX2. It has no AVX-512, so AVX2 stands in.
AVX2_EMULATOR = "" if cpu_has("avx2") else "qemu-x86_64 -cpu max"
WIDEST, WIDEST_FLAGS = (
    ("avx512", "-mavx512f -mavx512dq -mavx512vl") if cpu_has("avx512vl") else ("avx2", "-mavx2")
)

# The first of each precision is the one that the others are compared with.
EXACT_BUILDS = [
    Build("gcc-sse2", "float", "gcc -O2"),
    Build("gcc-sse2", "double", "gcc -Os"),
    Build("gcc-avx2", "float", "gcc -O3 -mavx2 -mfma", AVX2_EMULATOR),
    Build(f"gcc-{WIDEST}", "float", f"gcc -O1 {WIDEST_FLAGS}", AVX2_EMULATOR),
    Build("gcc-plain", "double", "gcc -O0 -DRIG_NO_SIMD -DRIG_NO_ASM"),
    Build("clang-sse2", "float", "clang -O3"),
    Build(f"clang-{WIDEST}", "double", f"clang -Os {WIDEST_FLAGS}", AVX2_EMULATOR),
    Build("clang-plain", "float", "clang -O0 -DRIG_NO_SIMD"),
    Build("aarch64", "float", "aarch64-linux-gnu-gcc -O2", "qemu-aarch64", ("-static",)),
    Build("aarch64", "double", "aarch64-linux-gnu-gcc -O1", "qemu-aarch64", ("-static",)),
    Build("cortex-m4f", "float", f"arm-none-eabi-gcc -Os {CORTEX_M4F}", ON_THE_BOARD, BOARD_LINK),
    Build(
        "cortex-m7",
        "double",
        f"arm-none-eabi-gcc -Os {CORTEX_M7}",
        ON_THE_BOARD.replace("386", "500"),
        BOARD_LINK,
    ),
    Build("rv32f", "float", f"clang -O1 {RV32F}", "qemu-riscv32", RV32_LINK),
    Build("wasm", "float", f"clang -O1 {WASM}", f"node {HERE / 'run_wasm.mjs'}", WASM_LINK),
]
FAST_MATH_BUILDS = [
    Build("gcc-fast-math", "float", "gcc -O2 -march=native -ffast-math -ffp-contract=fast"),
    Build("clang-fast-math", "double", "clang -O2 -march=native -ffast-math -ffp-contract=fast"),
]
