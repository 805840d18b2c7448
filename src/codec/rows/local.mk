libcodec_a_SOURCES += \
	src/codec/rows/row_writer.c src/codec/rows/row_writer.h
