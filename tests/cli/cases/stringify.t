# Blank input is no record, but a comment or an empty operand is one with no pairs.
$ qs stringify < /dev/null; printf ' \n\n' | qs stringify

$ echo '# nothing' | qs stringify; qs stringify '{}'
.
.

# Lines.
$ printf '%s\n' a=1 flag -- '  b  =  x y  ' "c=\$'\\t'" "d=\$'open" "e='kept'" | qs stringify
a=1&flag
b=x%20y&c=%09&d=%24'open&e='kept'

$ printf '%s\0' '# a = 1 ' | qs stringify -0 | tr '\0' '\n'
%23%20a%20=%201%20

$ printf '%s\n' a=1 '{"b":2}' -- c=3 | qs stringify
c=3
! line 2: this is JSON among key=value lines; give --from json or --from lines
[3]

$ printf '%s\n' '[a]=1' '{"b"}=2' | qs stringify --from lines; qs stringify --from lines '[a]=1'
%5Ba%5D=1&%7B%22b%22%7D=2
%5Ba%5D=1

# Empty containers give no pair, and need no --nested.
$ qs stringify '{"a":{},"b":[],"c":1}'
c=1

$ qs stringify --arrays comma --safe , '{"a":["x,y","z"],"b":"1,2"}'
a=x%2Cy,z&b=1%2C2

$ qs stringify --nested --arrays brackets --safe '[]' '{"a":[1,2],"b":[[1],{"c":2}]}'
a[]=1&a[]=2&b[0][]=1&b[1][c]=2

# Separators are escaped, whatever --safe and --plus say.
$ qs stringify --safe '&=/' 'a=&=/'; qs stringify --form --sep + 'a=x y' b=1; qs stringify --plus --eq + 'a=x y'
a=%26%3D/
a=x%20y+b=1
a+x%20y

$ qs stringify --verbatim $'a=1\n2'
! argument 1: a key or value holds a line end, and --verbatim cannot escape it
[3]

$ for base in '/s?' '/s?k=1&' '/s#a?b'; do qs stringify --url "$base" q=1; done; qs stringify --url /s '{}'
/s?q=1
/s?k=1&q=1
/s?q=1#a?b
/s

# JSON that has no query for it.
$ qs stringify --from json 1 '"a"' '[1]' '[["a"]]' '[[1,2]]' '[{"a":1},2]'
a=1
! argument 1: expected an object, an array of objects, or an array of [key, value] pairs
! argument 2: expected an object
! argument 3: expected a
! argument 4: expected a [key, value] pair whose key is a string
! argument 5: expected a [key, value] pair whose key is a string
! argument 6: expected an object
[3]

$ qs stringify --nested '{"a":{"":1}}' '{"a":{"b[c]":1}}' '{"a":"\ud83d"}' '{"a":"\ude00x"}'
! an inner name that is empty or holds a bracket would read back as another shape
! an inner name that is empty or holds a bracket would read back as another shape
! a \u escape is half of a surrogate pair
! a \u escape is half of a surrogate pair
[3]

$ printf '{"%s":[%s0]}\n{"a":1}' "$(printf 'k%.0s' {1..8192})" "$(printf '0,%.0s' {1..33000})" | qs stringify
a=1
! the record's keys and values come to over the limit of 256 MiB
[3]

# Text that is not JSON.
$ qs stringify '{"a":1' '{"a":nope}' '{a:1}' '{"a" 1}' '{"a":1 "b":2}' '{"a":[1 2]}' '{"a":1.}' '{"a":"\x"}' $'{"a":"\t"}'
! qs: argument 1: the JSON ends too soon (line 1, column 7)
! qs: argument 2: expected a JSON value (line 1, column 6)
! qs: argument 3: expected a key in double quotes (line 1, column 2)
! qs: argument 4: expected ':' (line 1, column 6)
! qs: argument 5: expected ',' or '}' (line 1, column 8)
! qs: argument 6: expected ',' or ']' (line 1, column 9)
! qs: argument 7: the number is not valid JSON
! qs: argument 8: the backslash starts no JSON escape
! qs: argument 9: a string is not closed, or holds a raw control character
[3]

# The first line is the record's, the second the fault's, and columns count bytes.
$ printf '{"a":1}\n{\n"é" 2\n}\n{"b":2}\n' | qs stringify
a=1
b=2
! qs: line 2: expected ':' (line 3, column 6)
[3]

# In an array, reading goes on at the next object with the same indentation.
$ printf '%s\n' '[' '  {"a": 1},' '  {"b": oops, "c":' '    {"d": 3}},' '  {"e": 4}' ']' | qs stringify
a=1
e=4
! qs: line 3: expected a JSON value (line 3, column 9)
[3]

# A # that is not escaped would turn the pairs after it into a fragment.
$ qs stringify --verbatim 'a=x#y'; qs stringify --safe '#' --url /p 'a=x#y' b=1
a=x#y
! argument 1: a new key or value holds a # that is not escaped
[3]
