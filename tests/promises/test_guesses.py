"""The fourth promise: where the end of a URL is in doubt, nothing is dropped, and edit says that it left the URL."""
import re
import tempfile
import unittest
from pathlib import Path

from common import Case, lines, run, seeded

TAILS = [" Red shoes", " - a title", ",200,0.43"]
SURE = "https://a.example/sure?id=1&utm_term=x"


class Guesses(Case):
    def setUp(self):
        rng = seeded("guesses")
        self.tails = [rng.choice(["", "", "", *TAILS]) if number else "" for number in range(24)]
        self.urls = [f"https://a.example/{number}?id={number}&utm_term=x{tail}"
                     for number, tail in enumerate(self.tails)]
        self.edited = [url if tail else url.partition("&")[0] for url, tail in zip(self.urls, self.tails)]

    def test_reading_drops_nothing(self):
        self.assertEqual([row["utm_term"] for row in self.rows("parse", text=lines(self.urls))],
                         ["x" + tail for tail in self.tails])

    def test_edit_leaves_the_url_and_edits_the_rest(self):
        status, stdout, stderr = run("edit", "--drop", "utm_term", text=lines(self.urls))
        self.assertEqual((status, stdout), (3, lines(self.edited)))
        self.assertIn(f"line {1 + [bool(tail) for tail in self.tails].index(True)}:", stderr)

    def test_so_it_does_in_place(self):
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "urls")
            file.write_text(lines(self.urls))
            status, _, stderr = run("edit", "--drop", "utm_term", "-i", str(file))
            self.assertEqual((status, file.read_text()), (3, lines(self.edited)), stderr)

    def test_an_edit_that_both_readings_share_is_made(self):
        self.assertEqual(self.output("edit", "--drop", "id", text=lines(self.urls)),
                         re.sub(r"id=\d+&", "", lines(self.urls)))

    def test_the_advice_works(self):
        for tail in TAILS:
            text = lines([SURE, SURE + tail])
            _, _, stderr = run("edit", "--drop", "utm_term", text=text)
            sources = re.findall(r"(?:--from|or) (text|csv|url)\b", stderr)
            self.assertTrue(sources, stderr)
            for source in sources:
                with self.subTest(tail=tail, source=source):
                    self.assertNotIn("utm_term", self.output("edit", "--drop", "utm_term", "--from", source, text=text))

    def test_in_prose_a_value_goes_whole_or_stays_with_a_message(self):
        rng = seeded("prose")
        for _ in range(200):
            value = "x7" + "".join(rng.choice("',|;:*~!()[]=/.") + "x7" for _ in range(rng.randint(1, 3)))
            text = f"It is at https://a.example/?id=1&utm_term={value} for now\n"
            with self.subTest(text):
                (seen,) = self.rows("parse", text=text)
                status, stdout, stderr = run("edit", "--drop", "utm_term", text=text)
                if status == 3:
                    self.assertEqual((stdout, bool(stderr)), (text, True))
                else:
                    self.assertEqual((status, stdout), (0, text.replace("&utm_term=" + seen["utm_term"], "")))
                    self.assertEqual(self.rows("parse", text=stdout), [{"id": "1"}])


if __name__ == "__main__":
    unittest.main()
