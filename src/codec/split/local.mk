libcodec_a_SOURCES += \
	src/codec/split/key_filter.c src/codec/split/key_filter.h \
	src/codec/split/splitter.c src/codec/split/splitter.h
