# Only `rigc build` compiles a target's own files, for the user's rig.

build/tidy/gen/targets/python/files/%: TIDY_FLAGS += -DASSET=loader -DHAS_OUTPUTS=1 -DHAS_JACOBIAN=0 -include loader.batch.h

.PHONY: bench-python
bench-python: $(TOOL) ## Time the Python package beside the C batch; PYTHON needs NumPy
	$(PYTHON) tests/bench/time_python.py $(TOOL) tests/bench/bench_tractor.json
