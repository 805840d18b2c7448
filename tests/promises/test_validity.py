"""The third promise: a valid file stays valid, and when it is loaded, only what was asked for differs."""
import csv
import html
import io
import json
import shlex
import unittest
from xml.etree import ElementTree

from carriers import make_link, row
from common import Case, lines, seeded
from layouts import LAYOUTS, YAML_LAYOUTS, Maker, changes, load_html, yaml

# How each format writes some URLs, and how a standard parser gets those and their neighbours back.
FORMATS = {
    "JSON": (lambda urls: json.dumps([{"url": url, "n": 1} for url in urls]), json.loads),
    "indented JSON": (lambda urls: json.dumps({"links": urls, "n": 1}, indent=2), json.loads),
    "JSON in JSON": (lambda urls: json.dumps({"body": json.dumps(urls)}),
                     lambda text: json.loads(json.loads(text)["body"])),
    "CSV": (lambda urls: lines(["id,url,note", *(row("1", url, 'a "b",\nc') for url in urls)]),
            lambda text: list(csv.reader(io.StringIO(text), strict=True))),
    "XML": (lambda urls: '<?xml version="1.0"?>\n<a>\n'
            + lines(f'<loc from="{html.escape(url)}">{html.escape(url)}</loc>' for url in urls) + "</a>\n",
            lambda text: [(each.attrib, each.text) for each in ElementTree.fromstring(text)]),
    "HTML": (lambda urls: lines(f"<a href='{html.escape(url)}' id=x>Q&amp;A</a>" for url in urls), load_html),
    "shell": (lambda urls: lines(f"curl -s {shlex.quote(url)} -o out" for url in urls), shlex.split),
}
YAML_FORMATS = {
    f"YAML in the style {style}":
        (lambda urls, style=style: yaml.dump([{"url": url, "n": "1"} for url in urls], default_style=style),
         yaml.safe_load)
    for style in (None, "'", '"')
} if yaml else {}


class Edit(Case):
    def check(self, formats):
        for name, (write, load) in formats.items():
            rng = seeded(name)
            links = [make_link(rng, ",/:'") for _ in range(100)]
            text = write([link.text() for link in links])
            with self.subTest(name, edit="drop"):
                self.assert_same_items(self.loaded(load, self.output("edit", "--drop", "utm_*", text=text)),
                                       self.loaded(load, write([link.text(drop="utm_") for link in links])))
            with self.subTest(name, edit="add"):
                edited = self.output("edit", "--only", "https://*", "--add", "z=\"<a> &\\,", text=text)
                added = (link._replace(pairs=[*link.pairs, ("z", "%22%3Ca%3E%20%26%5C%2C")]) for link in links)
                self.assert_same_items(self.loaded(load, edited),
                                       self.loaded(load, write([link.text() for link in added])))

    @staticmethod
    def loaded(load, text):
        return json.dumps(load(text), indent=0).splitlines()

    def test_formats(self):
        self.check(FORMATS)

    @unittest.skipUnless(yaml, "needs PyYAML")
    def test_yaml(self):
        self.check(YAML_FORMATS)


class Redact(Case):
    def check(self, layout, maker):
        text = layout.write(maker)
        words = {word: is_secret for word, is_secret in maker.planted.items() if word in text}
        self.assertEqual(set(words.values()), {True, False})
        redacted = self.output("redact", *maker.options, text=text)
        for word, is_secret in words.items():
            if is_secret:
                self.assertFalse([at for at in range(len(word) - 5) if word[at:at + 6] in redacted], redacted)
            else:
                self.assertIn(word, redacted)
        self.assertEqual(list(changes(maker, layout.load(text), layout.load(redacted))), [])
        self.assertEqual(self.output("redact", *maker.options, text=redacted), redacted)

    def check_each(self, layouts):
        for layout in layouts:
            rng = seeded(layout.name)
            with self.subTest(layout.name):
                for _ in range(20):
                    self.check(layout, Maker(rng, layout.marks))

    def test_layouts(self):
        self.check_each(LAYOUTS)

    @unittest.skipUnless(yaml, "needs PyYAML")
    def test_yaml(self):
        self.check_each(YAML_LAYOUTS)


if __name__ == "__main__":
    unittest.main()
