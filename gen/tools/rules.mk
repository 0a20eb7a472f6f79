# What the exporter knows of the compiler is written from the C. It is committed, so that the add-on needs no build.

.PHONY: rules rules-are-fresh

EXPORTER_RULES := gen/blender/support/rules.json

rules: $(BUILD)/rules.json ## Write the compiler's defaults and tolerances for the exporter
	cp $< $(EXPORTER_RULES)

test: rules-are-fresh
rules-are-fresh: $(BUILD)/rules.json
	@diff $(EXPORTER_RULES) $< || { echo '$(EXPORTER_RULES) is out of date; run `make rules`' >&2; exit 1; }

$(BUILD)/rules.json: $(BUILD)/print_rules
	@$< >$@.part && mv $@.part $@

$(BUILD)/print_rules: $(BUILD)/obj/tool/gen/tools/print_rules.o $(GEN_LIBRARY)
	$(call link,$(GEN_LIBS))
