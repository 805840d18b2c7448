# libFuzzer targets, which only tests/fuzz/run builds. To add one, write tests/fuzz/NAME.c and list it here.
EXTRA_DIST += tests/fuzz/run tests/fuzz/dictionary tests/fuzz/seeds
EXTRA_PROGRAMS += tests/fuzz/edit tests/fuzz/json tests/fuzz/lines tests/fuzz/nested tests/fuzz/percent \
	tests/fuzz/split

fuzz_frame = tests/fuzz/frame.c tests/fuzz/frame.h
fuzz_ldflags = -fsanitize=fuzzer $(support_ldflags)

tests_fuzz_edit_SOURCES = tests/fuzz/edit.c $(fuzz_frame)
tests_fuzz_edit_LDFLAGS = $(fuzz_ldflags)
tests_fuzz_edit_LDADD = libsupport.a libcodec.a

tests_fuzz_json_SOURCES = tests/fuzz/json.c $(fuzz_frame)
tests_fuzz_json_LDFLAGS = $(fuzz_ldflags)
tests_fuzz_json_LDADD = libsupport.a libcodec.a

tests_fuzz_lines_SOURCES = tests/fuzz/lines.c $(fuzz_frame)
tests_fuzz_lines_LDFLAGS = $(fuzz_ldflags)
tests_fuzz_lines_LDADD = libsupport.a libcodec.a

tests_fuzz_nested_SOURCES = tests/fuzz/nested.c $(fuzz_frame)
tests_fuzz_nested_LDFLAGS = $(fuzz_ldflags)
tests_fuzz_nested_LDADD = libsupport.a libcodec.a

tests_fuzz_percent_SOURCES = tests/fuzz/percent.c $(fuzz_frame)
tests_fuzz_percent_LDFLAGS = $(fuzz_ldflags)
tests_fuzz_percent_LDADD = libsupport.a libcodec.a

tests_fuzz_split_SOURCES = tests/fuzz/split.c $(fuzz_frame)
tests_fuzz_split_LDFLAGS = $(fuzz_ldflags)
tests_fuzz_split_LDADD = libsupport.a libcodec.a

if HAVE_LISTEN
EXTRA_PROGRAMS += tests/fuzz/connection
endif
tests_fuzz_connection_SOURCES = tests/fuzz/connection.c $(fuzz_frame)
tests_fuzz_connection_LDFLAGS = $(fuzz_ldflags)
tests_fuzz_connection_LDADD = libsupport.a $(listen_libraries)
