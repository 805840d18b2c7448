"""What the Python tests share: the program under test, and a way to run it."""
import os
import subprocess
from pathlib import Path

SOURCE = Path(__file__).resolve().parent.parent
QS = os.environ.get("QS", str(SOURCE / "build" / "qs"))
BUILD = Path(QS).parent


def qs(*words, stdin=b"", simd=None):
    environment = {**os.environ, "QS_SIMD": simd} if simd else None
    return subprocess.run([QS, *words], input=stdin, env=environment, capture_output=True, timeout=60)


def code_paths():
    """The values of QS_SIMD that this machine can run."""
    return [name for name in ("portable", "avx2", "avx512", "neon") if qs("--version", simd=name).returncode == 0]
