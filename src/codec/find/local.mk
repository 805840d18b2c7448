libcodec_a_SOURCES += \
	src/codec/find/alone.c src/codec/find/alone.h \
	src/codec/find/characters.c src/codec/find/characters.h \
	src/codec/find/context.c src/codec/find/context.h \
	src/codec/find/cursor.h \
	src/codec/find/doubtful_tail.c src/codec/find/doubtful_tail.h \
	src/codec/find/escapes.c src/codec/find/escapes.h \
	src/codec/find/facts.c src/codec/find/facts.h \
	src/codec/find/finder.c src/codec/find/finder.h \
	src/codec/find/key_filter.c src/codec/find/key_filter.h \
	src/codec/find/lines.h \
	src/codec/find/match.h \
	src/codec/find/request.c src/codec/find/request.h \
	src/codec/find/text.c src/codec/find/text.h \
	src/codec/find/url.c src/codec/find/url.h \
	src/codec/find/url_end.c src/codec/find/url_end.h \
	src/codec/find/url_start.c src/codec/find/url_start.h \
	src/codec/find/w3c.c src/codec/find/w3c.h
