# A bare-metal Cortex-M4F image, with no C library.

.PHONY: firmware

ARM_PREFIX ?= arm-none-eabi-
ARM_CC = $(ARM_PREFIX)gcc $(STRICT_C99) -mcpu=cortex-m4 -mthumb -mfpu=fpv4-sp-d16 -mfloat-abi=hard -DRIG_FLOAT \
	-DRIG_CORE_ONLY -Os -ffp-contract=fast -ffreestanding -ffunction-sections -fdata-sections -nostdlib \
	-Wl,--gc-sections -Iruntime -Iexamples/firmware
FIRMWARE_FILES := $(filter-out %/main.c,$(wildcard examples/firmware/*.[ch])) examples/firmware/board.ld \
	$(wildcard runtime/*.[ch])

# Builds build/firmware/ASSET.elf from the map $<, tuned for size, and the C files among the prerequisites.
# The first link holds _evaluate alone, to tell the second how much flash that takes.
define build_firmware
$(call require,$(ARM_PREFIX)gcc,gcc-arm-none-eabi)
$(TOOL) gen $< -o $(basename $@) --tune size
@cd $(basename $@) && rm -f *.batch.c
$(call brief,link) $(ARM_CC) -r -Wl,--no-gc-sections $(basename $@)/*.c $(RUNTIME_SOURCES) -o $(@:.elf=.o)
@$(ARM_CC) $(@:.elf=.o) \
	-e $$($(ARM_PREFIX)nm -gj $(@:.elf=.o) | grep '^$(basename $(@F))_evaluate_[0-9a-f]*_f32') -lgcc -o $@.part
@$(ARM_CC) -I$(basename $@) $(FIRMWARE_FLAGS) $(filter-out runtime/%,$(filter %.c,$^)) $(@:.elf=.o) -lgcc \
	-T examples/firmware/board.ld -o $@.part \
	-Wl,--defsym=evaluate_flash_bytes=$$($(ARM_PREFIX)size $@.part | awk 'END { print $$1 + $$2 }')
@mv $@.part $@
endef

# $(call run_firmware,IMAGE)
define run_firmware
$(call require,qemu-system-arm,qemu-system-arm)
qemu-system-arm -M mps2-an386 -display none -semihosting -icount shift=0,sleep=off -kernel $(1) 2>&1
endef

firmware: $(BUILD)/firmware/maxxum_150.elf ## Build the Cortex-M4F example and run it in QEMU
	$(call run_firmware,$<)

$(BUILD)/firmware/maxxum_150.elf: rigs/maxxum_150.json examples/firmware/main.c $(FIRMWARE_FILES) $(TOOL)
	$(build_firmware)

build/tidy/examples/firmware/%: TIDY_FLAGS += --target=thumbv7em-none-eabihf -ffreestanding -DRIG_FLOAT
