# QS_IF_FLAG_WORKS(CFLAGS | LDFLAGS, FLAGS, ACTION). It also compiles without linking, since only then does
# clang warn of a flag that is for another architecture.
AC_DEFUN([QS_IF_FLAG_WORKS], [
  AC_MSG_CHECKING([whether $CC takes $2])
  qs_saved_flags=$$1
  $1="$2 $$1 -Werror"
  AC_LINK_IFELSE([AC_LANG_SOURCE([[#include <string.h>
                                   int main(void) { return 0; }]])], [qs_works=yes], [qs_works=no])
  AC_COMPILE_IFELSE([AC_LANG_SOURCE([[int main(void) { return 0; }]])], [], [qs_works=no])
  $1=$qs_saved_flags
  AC_MSG_RESULT([$qs_works])
  AS_IF([test "$qs_works" = yes], [$3])
])

# QS_HARDEN adds the flags that cost nothing measurable. A packager may have set _FORTIFY_SOURCE.
# -z now is not one: it makes every call look up the functions that only libuv needs.
AC_DEFUN([QS_HARDEN], [
  for flag in -fstack-protector-strong -fstack-clash-protection -fcf-protection -mbranch-protection=standard; do
    QS_IF_FLAG_WORKS([CFLAGS], [$flag], [QS_CFLAGS="$QS_CFLAGS $flag"])
  done
  AC_COMPILE_IFELSE([AC_LANG_PROGRAM([[#if defined _FORTIFY_SOURCE || !defined __OPTIMIZE__
                                       #error
                                       #endif]])], [QS_CFLAGS="$QS_CFLAGS -D_FORTIFY_SOURCE=2"])
  QS_IF_FLAG_WORKS([LDFLAGS], [-Wl,-z,relro], [QS_LDFLAGS="$QS_LDFLAGS -Wl,-z,relro"])
])

# QS_PATH(NAME, name) builds a code path if $have_name is yes.
AC_DEFUN([QS_PATH], [
  AM_CONDITIONAL([HAVE_$1], [test "$have_$2" = yes])
  AS_IF([test "$have_$2" = yes], [AC_DEFINE([HAVE_$1]) paths="$paths $2"])
])

# QS_ICONV finds iconv. It links through the header, because GNU libiconv's renames the functions.
AC_DEFUN([QS_ICONV], [
  AC_MSG_CHECKING([for the library that has iconv])
  qs_saved_libs=$LIBS qs_iconv=no
  for qs_library in '' -liconv; do
    LIBS="$qs_library $qs_saved_libs"
    AC_LINK_IFELSE([AC_LANG_PROGRAM([[#include <iconv.h>]], [[return iconv_close(iconv_open("", ""));]])],
      [qs_iconv=${qs_library:-libc}; break])
  done
  AC_MSG_RESULT([$qs_iconv])
  AS_IF([test "$qs_iconv" = no], [AC_MSG_ERROR([iconv was not found; install GNU libiconv])])
])

# QS_ISAL finds ISA-L, which qs loads when it first meets gzip. It still tries to link, so that a cross build
# does not take the build machine's copy.
AC_DEFUN([QS_ISAL], [
  AC_ARG_WITH([isal], [AS_HELP_STRING([--without-isal], [unpack gzip with the gzip program, which is slower])])
  have_isal=no gzip_summary='by the gzip program (--without-isal)'
  AS_IF([test "$with_isal" != no], [
    gzip_summary='by the gzip program (ISA-L was not found)'
    AC_CHECK_HEADER([isa-l/igzip_lib.h],
      [AC_CHECK_LIB([isal], [isal_read_gzip_header], [AC_SEARCH_LIBS([dlopen], [dl], [have_isal=yes])])])
  ])
  AS_IF([test "$have_isal" = yes], [AC_DEFINE([HAVE_ISAL]) gzip_summary='by ISA-L'],
        [test "$with_isal" = yes], [AC_MSG_ERROR([ISA-L was not found])])
  AM_CONDITIONAL([HAVE_ISAL], [test "$have_isal" = yes])
])

# QS_LISTEN finds libuv and llhttp.
AC_DEFUN([QS_LISTEN], [
  AC_ARG_ENABLE([listen], [AS_HELP_STRING([--disable-listen], [build a qs that needs only the C library])])
  AC_ARG_WITH([shared-libuv], [AS_HELP_STRING([--with-shared-libuv],
    [link libuv dynamically even if there is a static one; every call of qs then starts more slowly])])
  AC_ARG_WITH([llhttp-source], [AS_HELP_STRING([--with-llhttp-source=DIR],
    [where llhttp.c is, if there is no libllhttp @<:@/usr/share/llhttp@:>@])], [],
    [with_llhttp_source=/usr/share/llhttp])

  have_libuv=no have_llhttp=no
  AS_IF([test "$enable_listen" != no], [
    libuv=libuv
    AS_IF([test "$with_shared_libuv" != yes], [PKG_CHECK_EXISTS([libuv-static], [libuv=libuv-static])])
    PKG_CHECK_MODULES([LIBUV], [$libuv], [have_libuv=yes], [:])
    # Debian 12 has no libllhttp, but ships its generated C, with the header in ../include/llhttp.
    PKG_CHECK_MODULES([LLHTTP], [libllhttp], [have_llhttp=library], [:])
    AS_IF([test "$have_llhttp" = no && test -r "$with_llhttp_source/llhttp.c"], [
      have_llhttp=source
      LLHTTP_CFLAGS="-isystem $with_llhttp_source/../include/llhttp -DLLHTTP_STRICT_MODE=1"
      AC_CONFIG_LINKS([llhttp/llhttp.c:$with_llhttp_source/llhttp.c
                       llhttp/api.c:$with_llhttp_source/api.c
                       llhttp/http.c:$with_llhttp_source/http.c])
    ])
  ])

  have_listen=no
  AS_IF([test "$enable_listen" = no], [listen_summary='no (--disable-listen)'],
        [test "$have_libuv" = no], [listen_summary='no (libuv was not found)'],
        [test "$have_llhttp" = no], [listen_summary='no (llhttp was not found)'],
        [have_listen=yes listen_summary="yes ($libuv, llhttp $have_llhttp)"])
  AS_IF([test "$enable_listen,$have_listen" = yes,no], [AC_MSG_ERROR([cannot build listen: $listen_summary])])
  AM_CONDITIONAL([HAVE_LISTEN], [test "$have_listen" = yes])
  AM_CONDITIONAL([BUILD_LLHTTP], [test "$have_listen,$have_llhttp" = yes,source])
])
