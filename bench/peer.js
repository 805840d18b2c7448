// What a Node user would write for each job: node peer.js FUNCTION RECORD_END_IN_HEX. Undefined prints nothing.
const fs = require("fs");
const querystring = require("querystring");

const pairs = (query, sep) => querystring.parse(query, sep, "=", { maxKeys: 0 });
const afterMark = (url) => url.split("?", 2)[1] ?? "";
const target = (line) => line.split(" ", 7)[6];
const entries = (query) => [...new URLSearchParams(query)];
const edited = (change) => (url) => {
  const search = new URLSearchParams(afterMark(url));
  change(search);
  return `${url.split("?", 1)[0]}?${search}`;
};
const dropping = (test) => edited((search) => [...search.keys()].filter(test).forEach((key) => search.delete(key)));

// Node has no iconv, so the jobs with a charset are missing.
const jobs = {
  escape: querystring.escape,
  unescape: querystring.unescape,
  unescape_oneline: (l) => JSON.stringify(querystring.unescape(l)),
  unescape_replace: querystring.unescape,
  parse: (l) => JSON.stringify(pairs(l)),
  parse_url_line: (l) => JSON.stringify(pairs(afterMark(l))),
  parse_log: (l) => JSON.stringify(pairs(afterMark(target(l)))),
  parse_html: (l) => JSON.stringify(pairs(l, "&amp;")),
  parse_pretty: (l) => JSON.stringify(pairs(l), null, 2),
  parse_pairs: (l) => JSON.stringify(entries(l)),
  parse_lines: (l) => entries(l).map(([k, v]) => `${k}=${v}\n`).join("") + "--",
  parse_sh: (l) => entries(l).map(([k, v]) => `QS_${k}='${v.replaceAll("'", "'\\''")}'`).join("\n"),
  stringify: (l) => querystring.stringify(JSON.parse(l.endsWith("}") ? l : l + "}")),
  stringify_lines: (record) => querystring.stringify(Object.fromEntries(record.split("\n").map((l) => l.split("=")))),
  get: (l) => pairs(afterMark(l)).q,
  get_log: (l) => pairs(afterMark(target(l))).q,
  get_query: (l) => pairs(l).q,
  get_columns: (l) => {
    const { utm_source, utm_medium, q } = pairs(afterMark(l));
    return (utm_source ?? utm_medium ?? q) && [utm_source, utm_medium, q].join("\t");
  },
  drop: edited((search) => ["gclid", "fbclid"].forEach((key) => search.delete(key))),
  drop_log: (l) => l.replace(/\/\S*\?\S*(?= HTTP)/, dropping((key) => key.startsWith("utm_"))),
  keep: dropping((key) => !key.includes("id")),
  set: edited((search) => search.set("page", "2")),
  sort_keys: edited((search) => search.sort()),
};

const job = jobs[process.argv[2]];
let out = "";
for (const record of fs.readFileSync(0, "utf8").split(Buffer.from(process.argv[3], "hex").toString())) {
  const result = record && job(record);
  if (result) out += result + "\n";
  if (out.length > 65536) {
    fs.writeSync(1, out);
    out = "";
  }
}
fs.writeSync(1, out);
