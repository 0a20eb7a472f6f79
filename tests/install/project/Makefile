RIGC_MAPS := model.json
include $(shell pkg-config --variable=makefile rigc)

CPPFLAGS += $(RIGC_CFLAGS)
app: main.o $(RIGC_OBJECTS)
	$(CC) $^ -o $@
main.o: $(RIGC_HEADERS)
