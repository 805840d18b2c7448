libcodec_a_SOURCES += \
	src/codec/find/entry.c src/codec/find/entry.h \
	src/codec/find/facts.c src/codec/find/facts.h \
	src/codec/find/finder.c src/codec/find/finder.h \
	src/codec/find/har.c src/codec/find/har.h \
	src/codec/find/key_filter.c src/codec/find/key_filter.h \
	src/codec/find/match.c src/codec/find/match.h
