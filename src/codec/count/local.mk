libcodec_a_SOURCES += \
	src/codec/count/ranking.c src/codec/count/ranking.h \
	src/codec/count/counts.c src/codec/count/counts.h
