libcodec_a_SOURCES += \
	src/codec/output/expander.c src/codec/output/expander.h \
	src/codec/output/formatter.c src/codec/output/formatter.h \
	src/codec/output/json.c src/codec/output/json.h \
	src/codec/output/json_text.c src/codec/output/json_text.h \
	src/codec/output/json_writer.h \
	src/codec/output/lines.c src/codec/output/lines.h \
	src/codec/output/path.h \
	src/codec/output/repeats.c src/codec/output/repeats.h \
	src/codec/output/shell.c src/codec/output/shell.h \
	src/codec/output/tree.c src/codec/output/tree.h \
	src/codec/output/tree_writer.c src/codec/output/tree_writer.h

TESTS += tests/cli/test_structure.py
EXTRA_DIST += tests/cli/test_structure.py
