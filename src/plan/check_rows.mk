# The test program that compares the rows with the running kernel. It links all of augtrace.

test-programs: $(BUILD)/tests/programs/check_rows

$(BUILD)/tests/programs/check_rows: $(BUILD)/obj/tests/rows/check_rows.o $(OBJECTS)
	$(call say,LINK)
	mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(OWN_LIBS) $(LDLIBS)
