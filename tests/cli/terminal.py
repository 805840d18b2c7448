"""Runs a program on a pseudo-terminal."""
import fcntl
import os
import pty
import select
import struct
import subprocess
import termios
import tty

from shell import PATIENCE

END_OF_INPUT = b"\x04"


def read_screen(keyboard):
    screen = b""
    while select.select([keyboard], [], [], PATIENCE)[0]:
        try:
            shown = os.read(keyboard, 1 << 16)
        except OSError:  # how Linux says that the program has gone
            shown = b""
        if not shown:
            return screen
        screen += shown
    raise TimeoutError(f"the program is still running, and has shown {screen!r}")


def on_terminal(test, *words, keys=b"", edits_lines=False, size=(0, 0), **variables):
    """Gives the status, and the exact bytes shown. A program that `edits_lines` gets each key as it is.

    `size` is the window's rows and columns.
    """
    keyboard, device = pty.openpty()
    fcntl.ioctl(device, termios.TIOCSWINSZ, struct.pack("4H", *size, 0, 0))
    modes = termios.tcgetattr(device)
    modes[tty.OFLAG] &= ~termios.OPOST
    modes[tty.LFLAG] &= ~(termios.ECHO | (termios.ICANON if edits_lines else 0))
    termios.tcsetattr(device, termios.TCSANOW, modes)
    with open(keyboard, "wb", buffering=0) as typist, subprocess.Popen(
            words, stdin=device, stdout=device, stderr=device, cwd=test.folder, start_new_session=True,
            env={**test.environment, "TERM": "vt100", **variables}) as process:
        os.close(device)
        try:
            typist.write(keys)
            screen = read_screen(keyboard)
            return process.wait(PATIENCE), screen
        finally:
            process.kill()
