libcodec_a_SOURCES += \
	src/codec/text/charset.c src/codec/text/charset.h \
	src/codec/text/quote.c src/codec/text/quote.h \
	src/codec/text/repair.c src/codec/text/repair.h \
	src/codec/text/utf8.c src/codec/text/utf8.h
