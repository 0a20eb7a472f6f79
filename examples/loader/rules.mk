# A loader's rig as the model in its firmware, on the board of examples/firmware.

.PHONY: firmware-loader

firmware-loader: $(BUILD)/firmware/loader.elf ## Run the firmware that holds a loader's bucket level, in QEMU
	$(call run_firmware,$<)

$(BUILD)/firmware/loader.elf: examples/loader/loader.json examples/loader/main.c $(FIRMWARE_FILES) $(TOOL)
	$(build_firmware)

build/tidy/examples/loader/%: TIDY_FLAGS += --target=thumbv7em-none-eabihf -ffreestanding -DRIG_FLOAT \
	-Iexamples/firmware
