"""Options for the user to paste into a shell."""

import shlex


def _word(text: str) -> str:
    """On one line, whatever it holds."""
    if text.isprintable():
        return shlex.quote(text)
    return "$'" + "".join(f"\\x{byte:02x}" for byte in text.encode(errors="surrogateescape")) + "'"


def leave_out_options(names: list[str]) -> str:
    return " ".join(f"--leave-out {_word(name)}" for name in names)
