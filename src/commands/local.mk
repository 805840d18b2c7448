command_sources += \
	src/commands/commands.h \
	src/commands/count.c \
	src/commands/edit.c \
	src/commands/escape.c \
	src/commands/get.c \
	src/commands/grep.c \
	src/commands/parse.c \
	src/commands/redact.c \
	src/commands/stringify.c \
	src/commands/unescape.c
