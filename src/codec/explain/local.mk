libcodec_a_SOURCES += \
	src/codec/explain/differences.c src/codec/explain/differences.h \
	src/codec/explain/outline.c src/codec/explain/outline.h
