# libFuzzer targets, which only tests/fuzz/run builds. To add one, write tests/fuzz/NAME.c and list it here.
EXTRA_DIST += tests/fuzz/run tests/fuzz/dictionary tests/fuzz/seeds
EXTRA_PROGRAMS += tests/fuzz/commands tests/fuzz/counts tests/fuzz/edit tests/fuzz/facts tests/fuzz/finder \
	tests/fuzz/json tests/fuzz/key_filter tests/fuzz/layers tests/fuzz/lines tests/fuzz/nested \
	tests/fuzz/percent tests/fuzz/readers tests/fuzz/redact tests/fuzz/split

fuzz_support = tests/fuzz/target.h \
	tests/fuzz/input.c tests/fuzz/input.h \
	tests/fuzz/stages.c tests/fuzz/stages.h \
	tests/fuzz/stringifying.c tests/fuzz/stringifying.h
fuzz_ldflags = -fsanitize=fuzzer $(support_ldflags)

tests_fuzz_commands_SOURCES = tests/fuzz/commands.c $(fuzz_support)
tests_fuzz_commands_LDFLAGS = $(fuzz_ldflags)
tests_fuzz_commands_LDADD = libsupport.a libcodec.a

tests_fuzz_counts_SOURCES = tests/fuzz/counts.c $(fuzz_support)
tests_fuzz_counts_LDFLAGS = $(fuzz_ldflags)
tests_fuzz_counts_LDADD = libsupport.a libcodec.a

tests_fuzz_edit_SOURCES = tests/fuzz/edit.c $(fuzz_support)
tests_fuzz_edit_LDFLAGS = $(fuzz_ldflags)
tests_fuzz_edit_LDADD = libsupport.a libcodec.a

tests_fuzz_facts_SOURCES = tests/fuzz/facts.c $(fuzz_support)
tests_fuzz_facts_LDFLAGS = $(fuzz_ldflags)
tests_fuzz_facts_LDADD = libsupport.a libcodec.a

tests_fuzz_finder_SOURCES = tests/fuzz/finder.c $(fuzz_support)
tests_fuzz_finder_LDFLAGS = $(fuzz_ldflags)
tests_fuzz_finder_LDADD = libsupport.a libcodec.a

tests_fuzz_json_SOURCES = tests/fuzz/json.c $(fuzz_support)
tests_fuzz_json_LDFLAGS = $(fuzz_ldflags)
tests_fuzz_json_LDADD = libsupport.a libcodec.a

tests_fuzz_key_filter_SOURCES = tests/fuzz/key_filter.c $(fuzz_support)
tests_fuzz_key_filter_LDFLAGS = $(fuzz_ldflags)
tests_fuzz_key_filter_LDADD = libsupport.a libcodec.a

tests_fuzz_layers_SOURCES = tests/fuzz/layers.c $(fuzz_support)
tests_fuzz_layers_LDFLAGS = $(fuzz_ldflags)
tests_fuzz_layers_LDADD = libsupport.a libcodec.a

tests_fuzz_lines_SOURCES = tests/fuzz/lines.c $(fuzz_support)
tests_fuzz_lines_LDFLAGS = $(fuzz_ldflags)
tests_fuzz_lines_LDADD = libsupport.a libcodec.a

tests_fuzz_nested_SOURCES = tests/fuzz/nested.c $(fuzz_support)
tests_fuzz_nested_LDFLAGS = $(fuzz_ldflags)
tests_fuzz_nested_LDADD = libsupport.a libcodec.a

tests_fuzz_percent_SOURCES = tests/fuzz/percent.c $(fuzz_support)
tests_fuzz_percent_LDFLAGS = $(fuzz_ldflags)
tests_fuzz_percent_LDADD = libsupport.a libcodec.a

tests_fuzz_readers_SOURCES = tests/fuzz/readers.c $(fuzz_support)
tests_fuzz_readers_LDFLAGS = $(fuzz_ldflags)
tests_fuzz_readers_LDADD = libsupport.a libcodec.a

tests_fuzz_redact_SOURCES = tests/fuzz/redact.c $(fuzz_support)
tests_fuzz_redact_LDFLAGS = $(fuzz_ldflags)
tests_fuzz_redact_LDADD = libsupport.a libcodec.a

tests_fuzz_split_SOURCES = tests/fuzz/split.c $(fuzz_support)
tests_fuzz_split_LDFLAGS = $(fuzz_ldflags)
tests_fuzz_split_LDADD = libsupport.a libcodec.a

if HAVE_LISTEN
EXTRA_PROGRAMS += tests/fuzz/connection
endif
tests_fuzz_connection_SOURCES = tests/fuzz/connection.c
tests_fuzz_connection_LDFLAGS = $(fuzz_ldflags)
tests_fuzz_connection_LDADD = libsupport.a $(listen_libraries)
