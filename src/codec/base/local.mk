libcodec_a_SOURCES += \
	src/codec/base/arena.c src/codec/base/arena.h \
	src/codec/base/ascii.h \
	src/codec/base/buffer.c src/codec/base/buffer.h \
	src/codec/base/hash_table.c src/codec/base/hash_table.h \
	src/codec/base/key_list.c src/codec/base/key_list.h \
	src/codec/base/name_cache.h \
	src/codec/base/padded.h \
	src/codec/base/pairs.h \
	src/codec/base/pattern.c src/codec/base/pattern.h \
	src/codec/base/set.c src/codec/base/set.h \
	src/codec/base/span.h \
	src/codec/base/status.h \
	src/codec/base/word.h
