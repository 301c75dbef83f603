"""Numbers in questions, and numbers as readers type them in answer."""

import re

_DECIMAL = r"[-+]?(?:\d+[.,]?\d*|[.,]\d+)(?:e[-+]?\d{1,2})?"
_GROUPED = r"[-+]?[1-9]\d{0,2}(?:,\d{3})+"
_ANSWER = re.compile(rf"({_GROUPED}|{_DECIMAL})(?:/({_GROUPED}|{_DECIMAL}))?(%?)")
_LOOKALIKES = str.maketrans("−–—‐‑－⁄÷／％．，", "------///%.,")
_LONGEST = 40


def shown(value: float, digits: int = 3) -> str:
    """As a readout shows it: fixed decimals, a real minus sign, and no sign on a zero."""
    return f"{value:z.{digits}f}".replace("-", "−")


def term(value: float, digits: int = 3) -> str:
    """As part of a sum or a product, where a negative number needs brackets."""
    text = shown(value, digits)
    return f"({text})" if text.startswith("−") else text


def read_number(typed: str) -> float:
    """Read 0.25, 0,25, 1/4, 25% or −0.25.

    No answer reaches a thousand, so a comma groups digits only in a fraction such as 84/1,001.
    """
    if not typed.strip():
        raise ValueError("Type a number first.")
    # A space between digits stays, so that 1 1/3 is refused and not read as 11/3.
    text = re.sub(r"(?<!\d)\s|\s(?!\d)", "", typed[: _LONGEST + 1].lower().translate(_LOOKALIKES))
    text = re.sub(r"^(-?)\((.*)\)$", r"\1\2", text.lstrip("=≈~"))
    match = _ANSWER.fullmatch(text) if len(typed) <= _LONGEST else None
    if not match:
        raise ValueError("That doesn’t read as one number. Type it like 0.25, 0,25, 1/4 or 25%.")
    above, below, percent = match.groups()

    def value(part: str) -> float:
        grouped = re.fullmatch(_GROUPED, part) and (below or part.count(",") > 1)
        return float(part.replace(",", "" if grouped else "."))

    divisor = value(below or "1") * (100 if percent else 1)
    if divisor == 0:
        raise ValueError("That fraction divides by zero.")
    return value(above) / divisor
