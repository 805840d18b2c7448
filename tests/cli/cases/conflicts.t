# Stdin is closed, to show that a conflict is found before any input is read.
$ qs escape -0 --whole <&-
! qs: --null and --whole contradict each other
[2]

$ qs escape --form --rfc3986 a; qs get --last --all a a=1; qs get --all -k a a=1
! --rfc3986 and --form contradict each other
! --all and --last contradict each other
! --all and --key contradict each other
[2]

$ for other in --plus --form; do qs edit --no-plus $other a=1; done
! --no-plus and --plus contradict each other
! --no-plus and --form contradict each other
[2]

$ for other in --rfc3986 --form --plus --safe=/; do qs stringify --verbatim $other a=1; done
! --verbatim and --rfc3986 contradict each other
! --verbatim and --form contradict each other
! --verbatim and --plus contradict each other
! --verbatim and --safe contradict each other
[2]

$ for other in --verbatim --form --plus --safe=/ --rfc3986; do qs edit --canonical $other 'a=!'; done
a=%21
! --canonical and --verbatim contradict each other
! --canonical and --form contradict each other
! --canonical and --plus contradict each other
! --canonical and --safe contradict each other

# What --safe leaves must decode to itself.
$ qs escape --safe % a; qs escape --safe é a
! --safe cannot hold %
! --safe takes ASCII characters only
[2]

$ qs escape --safe + --plus a; qs stringify --safe + --form a; qs edit --safe + a=1
! --safe cannot hold + where that means a space
! --safe cannot hold + where that means a space
! --safe cannot hold + where that means a space
[2]

$ qs escape --safe + a+b; qs edit --safe + --no-plus --set a=1+2 a=1
a+b
a=1+2

# A separator must be one that escaped text cannot hold.
$ qs parse --sep '' a; qs parse --sep ';%' a; qs parse --eq is a; qs parse --eq 1 a
! --sep cannot be empty, hold %, or start with a letter or digit
! --sep cannot be empty, hold %, or start with a letter or digit
! --eq cannot be empty, hold %, or start with a letter or digit
! --eq cannot be empty, hold %, or start with a letter or digit
[2]

$ qs parse --sep '=' a; qs parse --sep ';' --eq ':;' a
! --sep '=' cannot hold --eq '='
! --eq ':;' cannot hold --sep ';'
[2]

$ qs stringify --arrays comma --sep ', ' a=1
! --arrays comma and a --sep that starts with a comma contradict each other
[2]

# An option that the format would ignore is an error.
$ for format in pairs lines sh; do qs parse --nested -o $format a=1; done
! --nested needs -o json or -o pretty
! --nested needs -o json or -o pretty
! --nested needs -o json or -o pretty
[2]

$ qs parse --dups array --nested a=1; qs parse --dups array -o lines a=1
! --dups array needs -o json or -o pretty, without --nested
! --dups array needs -o json or -o pretty, without --nested
[2]

$ qs parse --prefix F_ a=1
! --prefix needs -o sh
[2]

$ for format in lines sh; do qs listen --port 0 --timeout 0.01 --envelope -o $format; done
! --envelope needs -o json, pretty or pairs
! --envelope needs -o json, pretty or pairs
[2]

$ for prefix in P '' 1_ 'a;b_'; do qs parse -o sh --prefix "$prefix" ATH=x; done
! --prefix must be a shell name that ends in _
! --prefix must be a shell name that ends in _
! --prefix must be a shell name that ends in _
! --prefix must be a shell name that ends in _
[2]

$ qs stringify --sep '&&' --eq '=&' <&-
! --eq cannot end as --sep starts
[2]
