AC_PREREQ([2.69])
AC_INIT([qs], [3.0.0])
AC_CONFIG_SRCDIR([src/main.c])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIR([m4])
AM_INIT_AUTOMAKE([1.14 foreign subdir-objects -Wall])
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_PROG_RANLIB
AM_PROG_AR
AC_CANONICAL_HOST
PKG_PROG_PKG_CONFIG
AC_SYS_LARGEFILE
AC_SEARCH_LIBS([pthread_create], [pthread])
AC_CHECK_FUNC([memrchr], [], [AC_DEFINE([LACKS_MEMRCHR])])
AC_CHECK_MEMBER([struct stat.st_ctim], [], [AC_DEFINE([st_ctim], [st_ctimespec])], [[#include <sys/stat.h>]])
AC_CHECK_FUNCS([fcopyfile])
QS_ICONV
QS_ISAL

# The tool that writes the manual and the completions runs during the build.
AC_ARG_VAR([CC_FOR_BUILD], [C compiler for programs that run during the build])
AS_IF([test "$cross_compiling" = yes], [: "${CC_FOR_BUILD=cc}"], [: "${CC_FOR_BUILD=$CC}"])

# Warnings and hardening. A packager's CFLAGS come later on each command line, and so win.
for flag in -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla; do
  QS_IF_FLAG_WORKS([CFLAGS], [$flag], [QS_CFLAGS="$QS_CFLAGS $flag"])
done
AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [make compiler warnings errors])])
AS_IF([test "$enable_werror" = yes], [QS_CFLAGS="$QS_CFLAGS -Werror"])
AC_ARG_ENABLE([hardening], [AS_HELP_STRING([--disable-hardening], [add no hardening flags])])
AS_IF([test "$enable_hardening" != no], [QS_HARDEN])
AC_SUBST([QS_CFLAGS])
AC_SUBST([QS_LDFLAGS])

# Only an instruction set's own file gets its flags. The path is chosen at run time.
paths=portable
AVX2_CFLAGS='-mavx2 -mbmi -mbmi2 -mlzcnt -mpopcnt'
AVX512_CFLAGS="$AVX2_CFLAGS -mavx512bw -mavx512vbmi -mavx512vbmi2"
AS_CASE([$host_cpu],
  [x86_64], [QS_IF_FLAG_WORKS([CFLAGS], [$AVX2_CFLAGS], [have_avx2=yes])
             QS_IF_FLAG_WORKS([CFLAGS], [$AVX512_CFLAGS], [have_avx512=yes])],
  [aarch64], [have_neon=yes])
QS_PATH([AVX2], [avx2])
QS_PATH([AVX512], [avx512])
QS_PATH([NEON], [neon])
AC_SUBST([AVX2_CFLAGS])
AC_SUBST([AVX512_CFLAGS])

QS_LISTEN

# Only `make check` needs these.
PKG_CHECK_MODULES([CHECK], [check], [have_check=yes], [have_check=no])
AM_CONDITIONAL([HAVE_CHECK], [test "$have_check" = yes])
QS_IF_FLAG_WORKS([LDFLAGS], [-Wl,--wrap=qs_unused], [have_ld_wrap=yes])
AM_CONDITIONAL([HAVE_LD_WRAP], [test "$have_ld_wrap" = yes])
AC_CHECK_PROGS([PYTHON], [python3], [false])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT

AC_MSG_NOTICE([

  qs $PACKAGE_VERSION
  prefix:      $prefix
  code paths:  $paths
  gzip:        $gzip_summary
  listen:      $listen_summary
  unit tests:  $have_check
])
