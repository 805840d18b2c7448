libcodec_a_SOURCES += \
	src/codec/count/distinct.c src/codec/count/distinct.h \
	src/codec/count/ranking.c src/codec/count/ranking.h \
	src/codec/count/shared_counts.c src/codec/count/shared_counts.h \
	src/codec/count/counts.c src/codec/count/counts.h
