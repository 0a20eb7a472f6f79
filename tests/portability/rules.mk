build/tidy/tests/portability/%: TIDY_FLAGS += '-DRIGS(X)=X(maxxum_150)' -include maxxum_150.batch.h
build/tidy/tests/portability/bare_rv32.c.ok: TIDY_FLAGS = --target=riscv32-unknown-elf -ffreestanding -Iexamples/firmware
