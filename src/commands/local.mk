command_sources += \
	src/commands/aligned_rows.c src/commands/aligned_rows.h \
	src/commands/check.c src/commands/check.h \
	src/commands/coding.c src/commands/coding.h \
	src/commands/commands.h \
	src/commands/count.c \
	src/commands/count_table.c src/commands/count_table.h \
	src/commands/edit_settings.c src/commands/edit_settings.h \
	src/commands/inflate.c src/commands/inflate.h \
	src/commands/query_reader.c src/commands/query_reader.h \
	src/commands/query_settings.c src/commands/query_settings.h \
	src/commands/rows.c src/commands/rows.h \
	src/commands/screen.c src/commands/screen.h \
	src/commands/diff.c \
	src/commands/edit.c \
	src/commands/escape.c \
	src/commands/explain.c \
	src/commands/get.c \
	src/commands/grep.c \
	src/commands/parse.c \
	src/commands/redact.c \
	src/commands/stringify.c \
	src/commands/unescape.c
