libcodec_a_SOURCES += \
	src/codec/edit/editor.c src/codec/edit/editor.h \
	src/codec/edit/splicer.c src/codec/edit/splicer.h
