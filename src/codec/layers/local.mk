libcodec_a_SOURCES += \
	src/codec/layers/entities.c src/codec/layers/entities.h \
	src/codec/layers/layers.c src/codec/layers/layers.h
