CFLAGS ?= -O2 -g
SOURCES := $(wildcard gen/*/*.c gen/*/*/*.c runtime/*.c)
OBJECTS := $(SOURCES:%.c=build/obj/%.o) $(patsubst %.re,build/obj/%.o,$(wildcard gen/*/*.re))
COMPILE = $(CC) -std=c11 -D_XOPEN_SOURCE=700 -ffp-contract=off -Wall -Wextra -Wshadow -Wconversion \
	-Igen -Iruntime $(CFLAGS) -MMD -MP

build/rigc: $(OBJECTS)
	$(CC) $(CFLAGS) $^ -ljansson -lm -o $@
build/obj/%.o: %.c
	@mkdir -p $(@D)
	$(COMPILE) -c $< -o $@
build/obj/%.o: %.re
	@mkdir -p $(@D)
	re2c --no-generation-date $< -o $(@:.o=.c)
	$(COMPILE) -c $(@:.o=.c) -o $@
-include $(OBJECTS:.o=.d)
