command_sources += \
	src/cli/arguments.c src/cli/arguments.h \
	src/cli/conflicts.c src/cli/conflicts.h \
	src/cli/environment.c src/cli/environment.h \
	src/cli/format_settings.c src/cli/format_settings.h \
	src/cli/guesses.c src/cli/guesses.h \
	src/cli/help.c src/cli/help.h \
	src/cli/messages.c src/cli/messages.h \
	src/cli/options.c src/cli/options.h \
	src/cli/report.c src/cli/report.h \
	src/cli/reporter.c src/cli/reporter.h \
	src/cli/result.c src/cli/result.h \
	src/cli/run.c src/cli/run.h \
	src/cli/settings.c src/cli/settings.h \
	src/cli/usage_errors.c src/cli/usage_errors.h
