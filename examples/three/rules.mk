# A page that uses two packages of `rigc build --for web`.

.PHONY: example-three

THREE_EXAMPLE := build/examples/three
THREE_PACKAGES := $(addprefix $(THREE_EXAMPLE)/,maxxum_150 boom_sprayer)

example-three: $(THREE_PACKAGES:=/rig.wasm) ## Build examples/three into build/examples/three/, to be served
	$(call require,npm,npm)
	cp examples/three/index.html examples/three/main.js gen/viewer/package.json gen/viewer/package-lock.json $(THREE_EXAMPLE)
	npm ci --ignore-scripts --no-audit --no-fund --prefix $(THREE_EXAMPLE)

$(THREE_PACKAGES:=/rig.wasm): $(THREE_EXAMPLE)/%/rig.wasm: build/machines/%.blend $(TOOL) $(wildcard gen/targets/web/files/*)
	$(TOOL) build $< --for web -o $(@D)
	@touch $@
