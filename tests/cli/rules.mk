build/tidy/tests/cli/%: TIDY_FLAGS += -DASSET=maxxum_150 -include maxxum_150.batch.h
build/tidy/tests/cli/model_driver.c.ok: TIDY_FLAGS += -UASSET -DASSET=loader -include loader.batch.h
