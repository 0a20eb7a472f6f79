# The linter and the type checker for JavaScript, whose types are in JSDoc comments.

.PHONY: javascript-tools lint-javascript format-javascript

JAVASCRIPT_TOOLS := tests/javascript/node_modules
BIOME = $(JAVASCRIPT_TOOLS)/.bin/biome check --config-path tests/javascript --error-on-warnings \
	$(wildcard gen/viewer/*.js gen/targets/web/files/*.[jt]s examples/three/*js tests/*/*/*.mjs)

lint: lint-javascript
format: format-javascript
test-browser: javascript-tools
javascript-tools: $(JAVASCRIPT_TOOLS)/.package-lock.json

$(JAVASCRIPT_TOOLS)/.package-lock.json: tests/javascript/package-lock.json
	$(call require,npm,npm)
	npm ci --ignore-scripts --no-audit --no-fund --prefix $(<D)

lint-javascript: javascript-tools
	@$(BIOME)
	$(JAVASCRIPT_TOOLS)/.bin/tsc -p tests/javascript

format-javascript: javascript-tools
	@$(BIOME) --write
