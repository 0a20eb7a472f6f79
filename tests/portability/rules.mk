build/tidy/tests/portability/%: TIDY_FLAGS += '-DRIGS(X)=X(maxxum_150)' -include maxxum_150.batch.h
