libcodec_a_SOURCES += \
	src/codec/read/access_log.c \
	src/codec/read/assignment.c \
	src/codec/read/command.c \
	src/codec/read/context.c src/codec/read/context.h \
	src/codec/read/fields.c src/codec/read/fields.h \
	src/codec/read/formats.h \
	src/codec/read/hits.h \
	src/codec/read/json.c \
	src/codec/read/lines.h \
	src/codec/read/list.c \
	src/codec/read/logfmt.c \
	src/codec/read/markup.c \
	src/codec/read/names.c src/codec/read/names.h \
	src/codec/read/prose.c \
	src/codec/read/records.c src/codec/read/records.h \
	src/codec/read/settings.c \
	src/codec/read/table.c \
	src/codec/read/times.c src/codec/read/times.h \
	src/codec/read/url.c src/codec/read/url.h \
	src/codec/read/url_end.c src/codec/read/url_end.h
