libcodec_a_SOURCES += \
	src/codec/find/locate.c src/codec/find/locate.h \
	src/codec/find/url.c src/codec/find/url.h
