build/tidy/tests/cli/%: TIDY_FLAGS += -DASSET=maxxum_150 -include maxxum_150.batch.h
