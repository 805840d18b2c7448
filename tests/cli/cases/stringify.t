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

# A first operand with a scheme is the URL to add to, unless there is one already.
$ qs stringify 'https://a.example/s?k=1#top' page=2; qs stringify app://cb '{"a":1}' '{"a":2}'; qs stringify next=https://b/
https://a.example/s?k=1&page=2#top
app://cb?a=1
app://cb?a=2
next=https%3A%2F%2Fb%2F

$ echo a=1 | qs stringify https://a/; echo b=2 | qs stringify https://a/ -; qs stringify --url /s https://a/
https://a/?a=1
https://a/?b=2
/s?https%3A%2F%2Fa%2F

$ qs stringify --verbatim https://a/ a=1 'b=&'
! argument 3: a key or value holds its separator
[3]

# --arrays is for repeated operands and lines too.
$ for how in repeat comma brackets index; do qs stringify --safe '[]' --arrays $how a=1 b=2 a=3,4 f f 'c[]=5' 'c[]=6'; done
a=1&b=2&a=3%2C4&f&f&c[]=5&c[]=6
a=1,3%2C4&b=2&f&f&c[]=5&c[]=6
a[]=1&b=2&a[]=3%2C4&f&f&c[]=5&c[]=6
a[0]=1&b=2&a[1]=3%2C4&f&f&c[]=5&c[]=6

$ printf '%s\n' a=1 a= -- a=3 -- a=4 'a=&' b=5 -- a=6 a=7 | qs stringify --arrays comma --verbatim
a=1,
a=3
a=6,7
! line 7: a key or value holds its separator
[3]

$ qs stringify --nested a=1 a=2
a=1&a=2

# Rails's form, where it reads back the same.
$ qs stringify --nested --arrays brackets --safe '[]' '{"i":[{"id":1,"n":2},{"id":3},{"id":4,"t":[5,6]},7,{"n":8}]}' '{"i":[{"p":{"a":1,"b":2}},{"p":{"b":3}}]}' '{"i":[{"id":1,"k":[{"x":2},{"x":3}]},{"id":4}]}'
i[][id]=1&i[][n]=2&i[][id]=3&i[][id]=4&i[][t][]=5&i[][t][]=6&i[]=7&i[][n]=8
i[][p][a]=1&i[][p][b]=2&i[][p][b]=3
i[][id]=1&i[][k][][x]=2&i[][k][][x]=3&i[][id]=4

# Indexes stay where elements would merge, split or go missing.
$ qs stringify --nested --arrays brackets --safe '[]' '{"i":[{"a":1},{"b":2}]}' '{"i":[{"t":[1]},{"t":[2]}]}' '{"i":[{"a":1,"a":2}]}' '{"i":[{"a":1},{},{"a":2}]}' '{"i":[{"p":1},{"p":{"a":2}}]}' '{"i":[{"0":1,"a":2}]}'
i[0][a]=1&i[1][b]=2
i[0][t][]=1&i[1][t][]=2
i[0][a]=1&i[0][a]=2
i[0][a]=1&i[2][a]=2
i[0][p]=1&i[1][p][a]=2
i[0][0]=1&i[0][a]=2

$ for how in index brackets comma; do qs stringify --dots --arrays $how --safe '[]' '{"f":{"size":9,"tags":["a","b"]},"i":[{"id":1},{"id":2}]}'; done
f.size=9&f.tags[0]=a&f.tags[1]=b&i[0].id=1&i[1].id=2
f.size=9&f.tags[]=a&f.tags[]=b&i[].id=1&i[].id=2
f.size=9&f.tags=a,b&i[0].id=1&i[1].id=2

$ qs stringify --dots '{"a.b":1}' '{"a":{"b.c":1}}' '{"":{"a":1}}' '{"a":{"b":"1.5"}}'
a.b=1.5
! argument 1: key 'a.b': under --dots, a name that holds a dot
! argument 2: key 'a.b.c': under --dots, a name that holds a dot
! argument 3: an inner name that is empty
[3]

# A small record cannot ask for a vast query.
$ printf '{"%s":[%s0]}\n{"a":1}' "$(printf 'k%.0s' {1..16000})" "$(printf '0,%.0s' {1..16000})" | qs stringify
a=1
! or of 8 MiB plus 32 times its size
[3]

# Junk in an array costs one message, and none of the later elements.
$ printf '[\n  {"a":1}},\n  {"b":2},\n  {"c":3}\n]\n' | qs stringify
a=1
b=2
c=3
! line 2: expected ',' or ']'
[3]

$ qs stringify '[{"a":1} x,{"b":oops,"l":[{"no":1},{"no":2}],"s":",{"},{"c":3,{"d":4}{"e":5}]'
a=1
d=4
e=5
! expected ',' or ']' (line 1, column 10)
! expected a JSON value (line 1, column 17)
! expected a key in double quotes (line 1, column 63)
[3]

# Lines that are cut short each get their message, and the good one inside them comes out.
$ printf '%s\n' '{"a":' '{"b":' '{"c":3}' '{"d":4}' | qs stringify
c=3
d=4
! line 1: expected ',' or '}' (line 4, column 1)
! line 2: expected ',' or '}' (line 4, column 1)
[3]

# Each file starts afresh.
$ printf '[{"a":1},' > 1; printf 'b=2\nc=3' > 2; printf 'd=4\n' > 3; printf '{"e":5}\n{' > 4; qs stringify -f 1 2 3 4
a=1
b=2&c=3
d=4
e=5
! 1:1: the JSON ends too soon
! 4:2: the JSON ends too soon
[3]
