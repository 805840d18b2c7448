libcodec_a_SOURCES += \
	src/codec/edit/changes.h \
	src/codec/edit/editor.c src/codec/edit/editor.h \
	src/codec/edit/operations.c src/codec/edit/operations.h \
	src/codec/edit/query_writer.c src/codec/edit/query_writer.h \
	src/codec/edit/sites.c src/codec/edit/sites.h \
	src/codec/edit/sort.c src/codec/edit/sort.h \
	src/codec/edit/splicer.c src/codec/edit/splicer.h \
	src/codec/edit/trackers.h
