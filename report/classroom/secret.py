"""The course's secret, without which anyone could rebuild a student's key from their id."""

import secrets
from pathlib import Path

from core.errors import InputError

SECRET_FILE = "secret.txt"
REISSUE_FILE = "reissue.txt"


def kept_secret(private: Path, name: str = SECRET_FILE) -> str | None:
    path = private / name
    if not path.exists():
        return None
    if not (secret := path.read_text(encoding="utf-8-sig", errors="surrogateescape").strip()):
        raise InputError(
            f"{path} is empty. Put the course's secret back, or delete the file to draw a new one."
        )
    return secret


def draw_secret() -> str:
    return secrets.token_hex(16)


def class_secret(private: Path, secret: str, anew: bool) -> tuple[str, dict[str, bytes]]:
    """What a class is dealt from, and the file that keeps it. A reissue mixes in a draw of its own."""
    if anew:
        drawn = draw_secret()
        return f"{secret}:{drawn}", {REISSUE_FILE: f"{drawn}\n".encode()}
    kept = kept_secret(private, REISSUE_FILE)
    return f"{secret}:{kept}" if kept else secret, {}
