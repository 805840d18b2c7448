libcodec_a_SOURCES += \
	src/codec/find/escapes.c src/codec/find/escapes.h \
	src/codec/find/lines.h \
	src/codec/find/key_filter.c src/codec/find/key_filter.h \
	src/codec/find/locate.c src/codec/find/locate.h \
	src/codec/find/url.c src/codec/find/url.h
