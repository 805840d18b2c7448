# Files as Windows, spreadsheets and people save them. Each gives the clean file's result, or names the cause.

# CSV with the URL first: semicolons and a decimal comma, a title, quotes everywhere, and an empty row.
$ printf 'url;price\r\n/s?q=hat;1,5\r\n/s?q=cap;2,5\r\n' | qs get q
hat
cap

$ printf 'Sales report\n\nurl,price\n/s?q=hat,1.5\n,\n/s?q=cap,2.5\n' | qs get q
hat
cap

$ printf '"url","price"\n"/s?q=hat&utm_id=7","1,234.5"\n' | qs edit --drop-trackers
"url","price"
"/s?q=hat","1,234.5"

$ printf 'sep=;\nurl;price\n/s?token=s3cret;1,5\n' | qs redact
sep=;
url;price
/s?token=REDACTED;1,5

# Mixed line ends, blanks at the end of a line, and no last line end.
$ printf '/s?q=hat \r\n/s?q=hat\n   \n/s?q=hat' | qs count q -o csv
count,q
3,hat

$ printf '#Fields: date cs-uri-stem cs-uri-query\r\n2027-01-02 /s q=hat \r\n\r\n' | qs parse
{"q":"hat"}

# A log that was copied from a web page may have no-break spaces for blanks.
$ printf '#Fields:_date_cs-uri-stem cs-uri-query_cs(Cookie)\n2027-01-02 /s_q=hat_a=1\n' | sed "s/_/$(printf '\302\240')/g" > log; qs get q < log; qs redact < log | tail -c 9
hat
REDACTED

$ printf '#Software:_IIS_10.0\n#Fields: cs-uri-stem cs-uri-query\n/s q=hat\n' | sed "s/_/$(printf '\302\240')/g" | qs count
1	q

$ printf 'My_links\n/s?q=hat\n' | sed "s/_/$(printf '\302\240')/g" | qs parse
{"q":"hat"}

$ nbsp=$(printf '\302\240'); printf '#Fields:_cs-uri-stem_cs-uri-query_c-ip\n/a_code=S_::1\n/a_token=S&a=1_::1\n/a_token=S_::1\n' | sed "s/_/$nbsp/g" | qs redact | sed "1d; s/$nbsp/_/g"
/a_code=REDACTED_::1
/a_token=REDACTED&a=1_::1
/a_token=REDACTED_::1

# In a list, an empty line is an empty query, so that results stay in step with lines. A document has no such need.
$ printf '/s?q=hat\n\n' | qs parse
{"q":"hat"}
{}

$ printf 'See /s?q=hat today.\n\n' | qs parse
{"q":"hat"}

# JSON from a writer that escapes all it can, and JSON pasted with its Markdown fence.
$ printf '%s\n' '{"url":"\/s?q=caf\u00e9\u0026page=2"}' | qs parse
{"q":"café","page":"2"}

$ printf '```json\n{"url":"/s?q=hat"}\n```\n' | qs get q
hat

$ printf '```json\n{"q":"hat"}\n```\n' | qs stringify
! line 2: this is JSON among key=value lines
[3]

$ printf '{"n":NaN}\n{"n":1,}\n{"n":2}\n' | qs stringify
n=2
! line 1: expected a JSON value
! line 2: expected a key in double quotes
[3]

# Lines that end in CR alone.
$ printf 'id,url\r1,/s?token=s3cret\r' | qs redact
! carriage return
[3]

# A table whose rows end in CR is refused, even if a cell holds an LF. A no-break space may follow a name.
$ printf 'id,password\r1,"S\nS"\r2,S\n' | qs redact 2>&1
qs: line 1: the line holds a carriage return; if those end lines here, convert them with: tr '\r' '\n'
[3]

$ printf 'env:\n- name:\302\240TOKEN\n  value: S\n' | qs redact | tail -n 1
  value: REDACTED
