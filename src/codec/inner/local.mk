libcodec_a_SOURCES += src/codec/inner/inner_queries.c src/codec/inner/inner_queries.h
