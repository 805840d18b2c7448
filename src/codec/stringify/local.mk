libcodec_a_SOURCES += \
	src/codec/stringify/bracket_arrays.c src/codec/stringify/bracket_arrays.h \
	src/codec/stringify/input_rules.h \
	src/codec/stringify/json_record.c src/codec/stringify/json_record.h \
	src/codec/stringify/json_skip.c src/codec/stringify/json_skip.h \
	src/codec/stringify/json_stream.c src/codec/stringify/json_stream.h \
	src/codec/stringify/json_tokens.c src/codec/stringify/json_tokens.h \
	src/codec/stringify/line_reader.c src/codec/stringify/line_reader.h \
	src/codec/stringify/pair_list.c src/codec/stringify/pair_list.h \
	src/codec/stringify/pending_pairs.c src/codec/stringify/pending_pairs.h \
	src/codec/stringify/plain_members.h \
	src/codec/stringify/reader.c src/codec/stringify/reader.h \
	src/codec/stringify/table_rows.c src/codec/stringify/table_rows.h

TESTS += tests/cli/test_stringify.py
EXTRA_DIST += tests/cli/test_stringify.py
