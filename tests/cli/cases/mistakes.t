# A wrong command is named, with the word that was meant.
$ qs prase a=1
! qs: unknown command 'prase'; did you mean 'parse'?
[2]

$ qs STRINGIFY; qs str; qs urldecode; qs build; qs hlep; qs version; qs help esacpe
! did you mean 'stringify'?
! did you mean 'stringify'?
! did you mean: qs unescape TEXT
! did you mean: qs stringify KEY=VALUE...
! did you mean 'help'?
! did you mean: qs --version
! did you mean 'escape'?
[2]

$ qs ''; qs "$(printf 'x%.0s' {1..500})"
! unknown command ''; choose escape, unescape, parse, get, stringify, edit, redact, count, grep, explain, diff or listen
! xxx'...; choose
[2]

$ for word in quote set del keys; do qs $word a; done
! unknown command 'quote'; did you mean: qs escape TEXT
! unknown command 'set'; did you mean: qs edit --set KEY=VALUE URL
! unknown command 'del'; did you mean: qs edit --drop KEY URL
! unknown command 'keys'; did you mean: qs count URL
[2]

# Only an operand with =, ? or :// stands for parse. So does none, if there is input.
$ qs a=1; qs '/s?a'; qs https://shop.example; qs -o pairs a=1; echo a=2 > one; qs < one; qs access.log
{"a":"1"}
{"a":""}
{}
[["a","1"]]
{"a":"2"}
! 'access.log' is no command and has no query; to read a file, give: qs parse -f FILE
[2]

$ qs --nested parse; qs --verison; qs parse --version
! options such as '--nested' go after the command
! unknown option '--verison'; did you mean '--version'?
! --version takes no command
[2]

# So is a wrong option.
$ qs parse --nseted a=1; qs parse --outptu=json; qs parse -nested; qs parse --pretty
! unknown option '--nseted'; did you mean '--nested'?
! unknown option '--outptu'; did you mean '--output'?
! unknown option '-nested'; did you mean '--nested'?
! unknown option '--pretty'; did you mean '--output pretty'?
[2]

$ qs get --frobnicate; qs escape --nested; qs parse --nested=yes
! unknown option '--frobnicate'; see: qs get --help
! '--nested' is not an option of escape; it goes with parse, stringify or listen
! --nested takes no argument
[2]

$ qs escape -5; qs escape -pz
! unknown option '-5'; see qs escape --help, or put -- before operands that start with -
! unknown option '-z'
[2]

# A long option can be cut short while it is the only one that starts so.
$ qs parse --nest 'a[]=1'; qs parse --n a=1
{"a":["1"]}
! unknown option '--n'
[2]

# So is a wrong argument.
$ qs parse -o jsno; qs parse --dups all; qs stringify --from url
! --output has no choice 'jsno'; did you mean 'json'? It takes json, pretty, pairs, lines or sh
! --dups has no choice 'all'; it takes group, array, first or last
! --from has no choice 'url'; it takes auto, json, lines or csv
[2]

$ qs parse -o; qs edit --drop; qs get
! --output needs an argument: json, pretty, pairs, lines or sh
! --drop needs an argument: PATTERN
! get needs a KEY
[2]

$ for n in -1 '' 1.5; do qs parse --max-keys "$n" a=1; done
! --max-keys takes a whole number, not '-1'
! --max-keys takes a whole number, not ''
! --max-keys takes a whole number, not '1.5'
[2]

$ qs edit --set page a=1; qs edit --add page a=1; qs edit --verbatim --set 'a=1&b=2' a=1
! --set takes KEY=VALUE, and 'page' has no =
! --add takes KEY=VALUE, and 'page' has no =
! --set 'a=1&b=2': a key or value holds its separator
[2]

$ for name in klingon '' latin1//IGNORE; do qs escape --charset "$name" a; done
! unknown --charset 'klingon'; give a label of the WHATWG Encoding Standard, or a name that iconv -l lists
! unknown --charset ''
! unknown --charset 'latin1//IGNORE'
[2]

$ QS_SIMD=mmx qs escape a
! QS_SIMD is 'mmx', but this machine runs only
[2]

# A URL that was copied from HTML needs no option.
$ qs parse 'a=1&amp;b=2'; qs parse --sep '&amp;' 'a=1&amp;b=2'
{"a":"1","b":"2"}
{"a":"1","b":"2"}

# A slip in the input gets one note, and leaves the status alone.
$ printf '%s\n' '/#top' '/?a=1#t=1' '/#t=2' '/#t=3' | qs get t
! line 3: note: this URL has pairs only after its #; --from fragment reads those
[1]

# Only the start of the input is watched for it.
$ { seq 20000; echo 'a=1'; echo '/#a=2'; } | qs get a
1
