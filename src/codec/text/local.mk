libcodec_a_SOURCES += \
	src/codec/text/base64.h \
	src/codec/text/charset.c src/codec/text/charset.h \
	src/codec/text/charset/by_iconv.c src/codec/text/charset/by_iconv.h \
	src/codec/text/charset/corrections.c src/codec/text/charset/corrections.h \
	src/codec/text/charset/decode.c \
	src/codec/text/charset/encode.c \
	src/codec/text/charset/index.c src/codec/text/charset/index.h \
	src/codec/text/charset/labels.c src/codec/text/charset/labels.h \
	src/codec/text/invalid.h \
	src/codec/text/quote.c src/codec/text/quote.h \
	src/codec/text/repair.c src/codec/text/repair.h \
	src/codec/text/utf8.c src/codec/text/utf8.h
