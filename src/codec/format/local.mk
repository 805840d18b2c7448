libcodec_a_SOURCES += \
	src/codec/format/expander.c src/codec/format/expander.h \
	src/codec/format/formatter.c src/codec/format/formatter.h \
	src/codec/format/json.c src/codec/format/json.h \
	src/codec/format/json_text.c src/codec/format/json_text.h \
	src/codec/format/json_writer.h \
	src/codec/format/lines.c src/codec/format/lines.h \
	src/codec/format/path.h \
	src/codec/format/repeats.c src/codec/format/repeats.h \
	src/codec/format/shell.c src/codec/format/shell.h \
	src/codec/format/tree.c src/codec/format/tree.h \
	src/codec/format/tree_writer.c src/codec/format/tree_writer.h

TESTS += tests/cli/test_structure.py
EXTRA_DIST += tests/cli/test_structure.py
