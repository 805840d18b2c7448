#include "pipeline/source_code.h"

#include <string.h>
#include <strings.h>

static const char *const endings[] = {
    "c",   "cc",    "cjs", "clj", "cljs",   "coffee", "cpp", "cr",     "cs",  "cts", "cxx", "dart",
    "el",  "elm",   "erl", "ex",  "exs",    "fs",     "go",  "groovy", "h",   "hh",  "hpp", "hs",
    "hxx", "java",  "jl",  "js",  "jsx",    "kt",     "kts", "lisp",   "lua", "m",   "mjs", "ml",
    "mm",  "mts",   "nim", "pas", "php",    "pl",     "pm",  "py",     "pyi", "pyx", "r",   "rb",
    "rs",  "scala", "scm", "sol", "svelte", "swift",  "tcl", "ts",     "tsx", "vb",  "vue", "zig",
};

bool names_source_code(const char *path)
{
    const char *dot = strrchr(path, '.');
    for (size_t i = 0; dot && i < sizeof endings / sizeof *endings; i++)
        if (strcasecmp(dot + 1, endings[i]) == 0)
            return true;
    return false;
}
