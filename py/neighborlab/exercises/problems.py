"""The three kinds of problem: predict and then reveal, reach a target, and work out a number.

Each opens its figure at `settings`, where the answer is not on show, and ends at `reveal`.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, TypedDict, Unpack

from neighborlab.exercises.numbers import read_number
from neighborlab.figures.parameters import Values


class Verdict(NamedTuple):
    right: bool
    answer: str
    """The reader's answer in words, for the summary that they hand in."""
    explanation: str = ""
    """What went wrong, if anything did."""


class Parts(TypedDict):
    """What every kind of problem has."""

    question: str
    hint: str
    solution: str
    settings: Values
    reveal: Values
    """The changes that show the answer. Only their controls are offered."""


class Problem(ABC):
    kind: str

    def __init__(self, **parts: Unpack[Parts]) -> None:
        self.question, self.hint = parts["question"], parts["hint"]
        self.solution = parts["solution"]
        self.settings, self.reveal = parts["settings"], parts["reveal"]

    def posed(self) -> dict[str, object]:
        return {
            "kind": self.kind,
            "question": self.question,
            "hint": self.hint,
            "settings": self.settings,
            "controls": list(self.reveal),
        }

    def is_clear(self) -> bool:
        """Whether a reader who errs, or does nothing, can be told from one who understands."""
        return True

    @abstractmethod
    def check(self, answer: object) -> Verdict: ...


class Option(NamedTuple):
    label: str
    objection: str
    """What to tell a reader who chose this, when it is wrong."""


class Prediction(Problem):
    kind = "prediction"

    def __init__(self, options: Mapping[str, Option], answer: str, **parts: Unpack[Parts]) -> None:
        super().__init__(**parts)
        self.options, self.answer = options, answer
        self.solution = f"{options[answer].label}. {self.solution}"

    def posed(self) -> dict[str, object]:
        return {**super().posed(), "options": {key: o.label for key, o in self.options.items()}}

    def check(self, answer: object) -> Verdict:
        if answer not in list(self.options):
            raise ValueError("Choose a prediction first.")
        label, objection = self.options[str(answer)]
        return Verdict(True, label) if answer == self.answer else Verdict(False, label, objection)


class Target(Problem):
    kind = "target"

    def __init__(self, judge: Callable[[Values], Verdict], **parts: Unpack[Parts]) -> None:
        super().__init__(**parts)
        self.judge = judge

    def is_clear(self) -> bool:
        return self.check(self.reveal).right and not self.check({}).right

    def check(self, answer: object) -> Verdict:
        """Only the offered controls count: the reader can't win by lowering the noise."""
        moved = answer if isinstance(answer, dict) else {}
        verdict = self.judge({**self.settings, **{n: moved[n] for n in self.reveal if n in moved}})
        return Verdict(True, verdict.answer) if verdict.right else verdict


class Calculation(Problem):
    kind = "calculation"

    def __init__(
        self,
        label: str,
        answer: float,
        digits: int,
        mistakes: Sequence[tuple[float, str]],
        otherwise: str,
        **parts: Unpack[Parts],
    ) -> None:
        """`mistakes` pairs the result of each common slip with what to say about it."""
        super().__init__(**parts)
        self.label, self.answer, self.digits = label, answer, digits
        self.mistakes, self.otherwise = mistakes, otherwise
        # A whole unit in the last place forgives truncating, and rounding along the way.
        self.tolerance = 1.001 * 10.0**-digits

    def posed(self) -> dict[str, object]:
        return {**super().posed(), "label": f"{self.label}, to {self.digits} decimals"}

    def is_clear(self) -> bool:
        return all(abs(value - self.answer) > 2 * self.tolerance for value, _ in self.mistakes)

    def check(self, answer: object) -> Verdict:
        typed = str(answer).strip()
        given = read_number(typed)
        if abs(given - self.answer) <= self.tolerance:
            return Verdict(True, typed)
        slips = [*self.mistakes, (-self.answer, "The size is right. Check the sign.")]
        value, explanation = min(slips, key=lambda slip: abs(given - slip[0]))
        if abs(given - value) <= self.tolerance:
            return Verdict(False, typed, explanation)
        if given == round(float(self.answer), self.digits - 1):
            return Verdict(
                False, typed, f"That is too roughly rounded. Give {self.digits} decimals."
            )
        if abs(given / 100 - self.answer) <= self.tolerance:
            return Verdict(False, typed, "That is 100 times too large. For a percentage, add %.")
        if abs(given - self.answer) <= 5 * self.tolerance:
            return Verdict(False, typed, "Nearly. Keep more decimals along the way.")
        size = "high" if given > self.answer else "low"
        return Verdict(False, typed, f"That is too {size}. {self.otherwise}")
