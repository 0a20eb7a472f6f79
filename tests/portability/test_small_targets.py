"""What a rig takes of a Cortex-M4F's flash, and an 8-bit AVR, whose int has 16 bits and double 32."""

import re

import pytest
from builds import CORTEX_M4F, CORTEX_M7, RUNTIME, RV32F
from harness import ROOT, STRICT_C99, run, run_rigc

FROM_THE_DEFAULTS = """#include "maxxum_150.h"
rig_rigid deform[MAXXUM_150_BONE_COUNT];
void start(void) {
    rig_real controls[MAXXUM_150_CONTROL_COUNT];
    for (int i = 0; i < MAXXUM_150_CONTROL_COUNT; i++) controls[i] = maxxum_150_defaults[i];
    controls[MAXXUM_150_CONTROL_REAR_HITCH_LIFT_DEG] = 20;
    maxxum_150_evaluate(controls, deform);
}
"""

# simavr prints what goes to the serial port, and stops at a sleep that nothing can end.
ON_AN_AVR = """#include <avr/io.h>
#include "ASSET.h"
static void print(void *context, const char *text) {
    for ((void)context; *text; UDR0 = (uint8_t)*text++)
        while (!(UCSR0A & 1 << UDRE0)) {}
}
int main(void) {
    static rig_real scratch[RIG_SELFTEST_SCRATCH(20)];
    UCSR0B = 1 << TXEN0;
    rig_selftest(&ASSET_test_poses, scratch, sizeof scratch / sizeof *scratch, print, NULL);
    __asm__ volatile("cli\\n sleep");
}
"""
SECTIONS = "-ffunction-sections -fdata-sections"
AVR_GCC = ["avr-gcc", *STRICT_C99, "-mmcu=atmega1284p", "-Os", *SECTIONS.split()]


def test_a_tractor_that_starts_from_its_defaults_takes_6500_bytes_at_most(tmp_path):
    (tmp_path / "main.c").write_text(FROM_THE_DEFAULTS)
    flags = f"-Os {CORTEX_M4F} -DRIG_FLOAT {SECTIONS} -nostdlib -Wl,--gc-sections,-e,start"
    sources = [tmp_path / "main.c", ROOT / "generated/maxxum_150.c", *RUNTIME.glob("*.c")]
    run(
        "arm-none-eabi-gcc",
        *flags.split(),
        f"-I{RUNTIME}",
        f"-I{ROOT}/generated",
        *sources,
        "-lgcc",
        "-o",
        tmp_path / "image",
    )
    code, data = map(int, run("arm-none-eabi-size", tmp_path / "image").stdout.split()[6:8])
    assert 3000 < code + data <= 6500


def test_the_library_has_a_section_a_function():
    run("make", "build/librigc.a", cwd=ROOT)
    assert {".text.rig_find_bone", ".text.rig_find_bone_f32"} <= set(
        run("objdump", "-h", ROOT / "build/librigc.a").stdout.split()
    )


def test_a_double_of_32_bits_is_refused():
    assert "define RIG_FLOAT" in run(*AVR_GCC, "-fsyntax-only", RUNTIME / "rigc_math.c", status=1).stderr


def test_the_runtime_gives_no_warning_where_int_has_16_bits():
    run(*AVR_GCC, "-DRIG_FLOAT", "-fsyntax-only", *RUNTIME.glob("*.c"))


@pytest.mark.parametrize("asset", ["square_baler", "excavator"])
def test_the_self_test_passes_on_an_avr(asset, tmp_path):
    run_rigc(
        "gen", ROOT / f"rigs/{asset}.json", "-o", tmp_path, "--standalone", "--poses", 3, "--tune", "size"
    )
    (tmp_path / "main.c").write_text(ON_AN_AVR.replace("ASSET", asset))
    run(*AVR_GCC, "-DRIG_FLOAT", "-Wl,--gc-sections", *tmp_path.glob("*.c"), "-o", tmp_path / "image.elf")
    result = run("simavr", "-m", "atmega1284p", "-f", "16000000", tmp_path / "image.elf", timeout=120)
    assert re.search(rf"{asset} PASS poses=3 ", result.stdout + result.stderr)


@pytest.mark.parametrize("level", ["-Os", "-O2"])
def test_a_cortex_m0_links_in_float_without_memcpy(level, tmp_path):
    flags = f"{level} -mcpu=cortex-m0 -mthumb -ffreestanding -DRIG_FLOAT -nostdlib -Wl,-e,rig_find_bone_f32"
    sources = [ROOT / "generated/excavator.c", *RUNTIME.glob("*.c")]
    run("arm-none-eabi-gcc", *flags.split(), f"-I{RUNTIME}", *sources, "-lgcc", "-o", tmp_path / "image")


@pytest.mark.parametrize(
    ("compiler", "instruction"),
    [(f"arm-none-eabi-gcc {CORTEX_M7}", "vsqrt.f64"), (f"clang {RV32F} -DRIG_FLOAT", "fsqrt.s")],
)
def test_square_roots_use_the_hardware(compiler, instruction):
    assembly = run(*compiler.split(), "-Os", "-S", "-o-", RUNTIME / "rigc_affine.c").stdout
    assert instruction in assembly
    assert "rig_sqrt_by_digits" not in assembly
