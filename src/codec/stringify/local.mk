libcodec_a_SOURCES += \
	src/codec/stringify/json_record.c src/codec/stringify/json_record.h \
	src/codec/stringify/json_stream.c src/codec/stringify/json_stream.h \
	src/codec/stringify/json_tokens.c src/codec/stringify/json_tokens.h \
	src/codec/stringify/line_reader.c src/codec/stringify/line_reader.h \
	src/codec/stringify/pending_pairs.c src/codec/stringify/pending_pairs.h
