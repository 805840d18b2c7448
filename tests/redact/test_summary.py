"""What redact shows on a terminal."""
import os
import pty
import subprocess
import tty
import unittest

from harness import QS


def shown(stream, *words, stdin):
    """What reaches a terminal that is the program's stdout or stderr. It must fit the terminal's buffer."""
    screen, device = pty.openpty()
    try:
        tty.setraw(device)
        streams = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, stream: device}
        subprocess.run([QS, "redact", *words], input=stdin, timeout=60, check=True, **streams)
        os.write(device, b"<end>")
        text = b""
        while not text.endswith(b"<end>"):
            text += os.read(screen, 1 << 16)
        return text[:-len(b"<end>")]
    finally:
        os.close(device)
        os.close(screen)


class Summary(unittest.TestCase):
    def test_keys_come_most_frequent_first(self):
        log = b"/p?sid=a&token=b\n/p?token=c&key=REDACTED\nat redis://:d@db now\n"
        self.assertEqual(shown("stderr", stdin=log), b"qs: hid 4 values: token (2), URL password (1), sid (1)\n")

    def test_none_and_one(self):
        self.assertEqual(shown("stderr", stdin=b"hello\n"), b"qs: hid 0 values\n")
        self.assertEqual(shown("stderr", stdin=b"/p?sig=a\n"), b"qs: hid 1 value: sig (1)\n")

    def test_keys_are_short_and_harmless(self):
        log = b"/p?%1B%5B2Jtoken=a&" + b"x" * 500 + b"token=b\n"
        self.assertEqual(shown("stderr", stdin=log),
                         b"qs: hid 2 values: %1B%5B2Jtoken (1), " + b"x" * 34 + b"token (1)\n")

    def test_many_keys_give_one_summary_for_any_number_of_threads(self):
        log = b"".join(b"/p?k%d_token=a\n" % (n * n % 997) for n in range(60000))
        summary = shown("stderr", "-j1", stdin=log)
        self.assertRegex(summary, rb"^qs: hid 60000 values: (k\d+_token \(\d+\), ){8}and others\n$")
        self.assertEqual(shown("stderr", "-j5", stdin=log), summary)

    def test_output_is_harmless_line_by_line(self):
        self.assertEqual(shown("stdout", stdin=b"/p?token=a\r\n\x1b[2J /p?token=b\nlast"),
                         b"/p?token=REDACTED\r\n$'\\x1B[2J /p?token=REDACTED'\nlast")


if __name__ == "__main__":
    unittest.main()
