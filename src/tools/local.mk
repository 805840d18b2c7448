# The manual and the completions are templates, expanded from the program's tables by a tool that runs here.
# A packager can give these three to make, as in: make install zshdir=/usr/share/zsh/vendor-completions
bashdir = $(datadir)/bash-completion/completions
zshdir = $(datadir)/zsh/site-functions
fishdir = $(datadir)/fish/vendor_completions.d

expanded_templates = man/qs.1 man/qs-formats.7 completions/qs completions/_qs completions/qs.fish
noinst_DATA = $(expanded_templates)
doc_DATA = docs/guide.md docs/upgrading.md NEWS

template_sources = \
	$(srcdir)/src/tools/completions.c \
	$(srcdir)/src/tools/expand_template.c \
	$(srcdir)/src/tools/manual.c \
	$(srcdir)/src/tools/program_name.c \
	$(srcdir)/src/tools/roff.c
template_headers = \
	$(srcdir)/src/tools/completions.h \
	$(srcdir)/src/tools/manual.h \
	$(srcdir)/src/tools/program_name.h \
	$(srcdir)/src/tools/roff.h
table_sources = $(srcdir)/src/cli/options.c $(srcdir)/src/codec/read/names.c
table_headers = src/cli/options.h src/codec/edit/trackers.h src/codec/read/names.h src/codec/redact/secret_lists.h

# configure has not tested this machine's library, so the tool takes nothing from it that may be missing.
src/tools/expand_template: $(template_sources) $(template_headers) $(table_sources) $(table_headers) Makefile
	@$(MKDIR_P) src/tools man completions
	$(AM_V_CCLD)$(CC_FOR_BUILD) -std=c11 -D_GNU_SOURCE -DLACKS_MEMRCHR -I$(srcdir)/src \
		-DPACKAGE_VERSION='"$(PACKAGE_VERSION)"' \
		$(CPPFLAGS_FOR_BUILD) $(CFLAGS_FOR_BUILD) $(LDFLAGS_FOR_BUILD) \
		-o $@ $(template_sources) $(table_sources)

into_target = >$@.tmp && mv $@.tmp $@

man/qs.1: man/qs.1.in src/tools/expand_template
	$(AM_V_GEN)src/tools/expand_template qs --roff <$(srcdir)/man/qs.1.in $(into_target)
man/qs-formats.7: man/qs-formats.7.in src/tools/expand_template
	$(AM_V_GEN)src/tools/expand_template qs --roff <$(srcdir)/man/qs-formats.7.in $(into_target)
completions/qs: completions/bash.in src/tools/expand_template
	$(AM_V_GEN)src/tools/expand_template qs <$(srcdir)/completions/bash.in $(into_target)
completions/_qs: completions/zsh.in src/tools/expand_template
	$(AM_V_GEN)src/tools/expand_template qs <$(srcdir)/completions/zsh.in $(into_target)
completions/qs.fish: completions/fish.in src/tools/expand_template
	$(AM_V_GEN)src/tools/expand_template qs <$(srcdir)/completions/fish.in $(into_target)

# The installed files are named for the program, and name it, so they follow --program-transform-name.
set_installed_names = name=`echo qs | sed '$(transform)'`; \
	manual="$(DESTDIR)$(mandir)/man1/$$name.1"; formats="$(DESTDIR)$(mandir)/man7/$$name-formats.7"; \
	bash="$(DESTDIR)$(bashdir)/$$name"; \
	zsh="$(DESTDIR)$(zshdir)/_$$name"; fish="$(DESTDIR)$(fishdir)/$$name.fish"
installed_templates = "$$manual" "$$formats" "$$bash" "$$zsh" "$$fish"

install-data-local: src/tools/expand_template
	$(MKDIR_P) "$(DESTDIR)$(mandir)/man1" "$(DESTDIR)$(mandir)/man7" \
		"$(DESTDIR)$(bashdir)" "$(DESTDIR)$(zshdir)" "$(DESTDIR)$(fishdir)"
	set -e; $(set_installed_names); rm -f $(installed_templates); \
	src/tools/expand_template "$$name" --roff <$(srcdir)/man/qs.1.in >"$$manual"; \
	src/tools/expand_template "$$name" --roff <$(srcdir)/man/qs-formats.7.in >"$$formats"; \
	src/tools/expand_template "$$name" <$(srcdir)/completions/bash.in >"$$bash"; \
	src/tools/expand_template "$$name" <$(srcdir)/completions/zsh.in >"$$zsh"; \
	src/tools/expand_template "$$name" <$(srcdir)/completions/fish.in >"$$fish"; \
	chmod 644 $(installed_templates)

uninstall-local:
	$(set_installed_names); rm -f $(installed_templates)

EXTRA_DIST += $(template_sources) $(template_headers) man/qs.1.in man/qs-formats.7.in \
	completions/bash.in completions/zsh.in completions/fish.in
CLEANFILES += src/tools/expand_template $(expanded_templates)
