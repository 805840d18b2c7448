libcodec_a_SOURCES += \
	src/codec/percent/encoding.c src/codec/percent/encoding.h
