test-windows: windows

build/tidy/tests/windows/%: TIDY_FLAGS += --target=$(MINGW)
