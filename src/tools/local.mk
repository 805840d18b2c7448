# The manual and the completions are templates, filled from the catalog by a tool that runs here.
# A packager can give these three to make, as in: make install zshdir=/usr/share/zsh/vendor-completions
bashdir = $(datadir)/bash-completion/completions
zshdir = $(datadir)/zsh/site-functions
fishdir = $(datadir)/fish/vendor_completions.d

nodist_man1_MANS = man/qs.1
nodist_bash_DATA = completions/qs
nodist_zsh_DATA = completions/_qs
nodist_fish_DATA = completions/qs.fish

template_sources = \
	$(srcdir)/src/tools/completions.c \
	$(srcdir)/src/tools/expand_template.c \
	$(srcdir)/src/tools/manual.c \
	$(srcdir)/src/tools/roff.c
template_headers = \
	$(srcdir)/src/tools/completions.h \
	$(srcdir)/src/tools/manual.h \
	$(srcdir)/src/tools/roff.h

src/tools/expand_template: $(template_sources) $(template_headers) src/cli/options.c src/cli/options.h Makefile
	@$(MKDIR_P) src/tools man completions
	$(AM_V_CCLD)$(CC_FOR_BUILD) -std=c11 -I$(srcdir)/src -DPACKAGE_VERSION='"$(PACKAGE_VERSION)"' \
		$(CPPFLAGS_FOR_BUILD) $(CFLAGS_FOR_BUILD) $(LDFLAGS_FOR_BUILD) \
		-o $@ $(template_sources) $(srcdir)/src/cli/options.c

into_target = >$@.tmp && mv $@.tmp $@

man/qs.1: man/qs.1.in src/tools/expand_template
	$(AM_V_GEN)src/tools/expand_template --roff <$(srcdir)/man/qs.1.in $(into_target)
completions/qs: completions/bash.in src/tools/expand_template
	$(AM_V_GEN)src/tools/expand_template <$(srcdir)/completions/bash.in $(into_target)
completions/_qs: completions/zsh.in src/tools/expand_template
	$(AM_V_GEN)src/tools/expand_template <$(srcdir)/completions/zsh.in $(into_target)
completions/qs.fish: completions/fish.in src/tools/expand_template
	$(AM_V_GEN)src/tools/expand_template <$(srcdir)/completions/fish.in $(into_target)

EXTRA_DIST += $(template_sources) $(template_headers) man/qs.1.in completions/bash.in completions/zsh.in completions/fish.in
CLEANFILES += src/tools/expand_template $(nodist_man1_MANS) $(nodist_bash_DATA) $(nodist_zsh_DATA) $(nodist_fish_DATA)
