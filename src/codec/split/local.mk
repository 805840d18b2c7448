libcodec_a_SOURCES += \
	src/codec/split/splitter.c src/codec/split/splitter.h
