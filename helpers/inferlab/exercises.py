"""Exercises that check themselves. Nothing here knows any particular exercise."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from html import escape
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

Verdict = Literal["Correct", "Not yet", "Unanswered"]
_COLOURS = {"Correct": "#009E73", "Not yet": "#D5400A", "Unanswered": "#8A94A0"}


@dataclass(frozen=True, repr=False)
class Feedback:
    """What a check says. It shows itself when it is the last line of a cell."""

    verdict: Verdict
    message: str
    hint: str = ""

    def __repr__(self) -> str:
        return f"{self.verdict}. {self.message}"

    def _repr_html_(self) -> str:
        hint = self.hint and f"<details><summary>Hint</summary>{escape(self.hint)}</details>"
        return (
            '<div class="mathjax_ignore tex2jax_ignore" style="padding: 0.4em 0.8em; '
            f'border-left: 4px solid {_COLOURS[self.verdict]}">'
            f"<b>{self.verdict}.</b> {escape(self.message)}{hint}</div>"
        )


class _Unusable(Exception):
    """The answer gives nothing to compare; the message says why."""


@dataclass(frozen=True, kw_only=True)
class Exercise:
    """A question whose answer is a number, several numbers, or a function that returns them.

    For a function, `cases` gives the values of each argument to try, in step, and `vectorised`
    asks that it also take them all at once. `mistakes` maps a message to the wrong answer that
    earns it. `moral` follows a right answer.
    """

    expected: Any
    hint: str
    mistakes: Mapping[str, Any] = field(default_factory=dict)
    cases: Mapping[str, Sequence[Any]] = field(default_factory=dict)
    moral: str = ""
    vectorised: bool = True
    tolerance: float = 1e-3

    def __post_init__(self) -> None:
        lengths = {len(values) for values in self.cases.values()}
        if len(lengths) != callable(self.expected) or 0 in lengths:
            raise ValueError("a function needs cases, in lists of one length; a number takes none")

    def check(self, answer: Any) -> Feedback:
        """Judge an answer. No answer, however broken, raises an error."""
        try:
            given = self._results(answer)
            if given is None:
                return Feedback(
                    "Unanswered", "Replace ... with your answer, and run the cell.", self.hint
                )
            problem = self._fault(given) or self._fault_on_arrays(answer, given)
        except _Unusable as reason:
            problem = str(reason)
        return (
            Feedback("Not yet", problem, self.hint) if problem else Feedback("Correct", self.moral)
        )

    def _calls(self) -> list[tuple[Any, ...]]:
        return list(zip(*self.cases.values(), strict=True))

    def _where(self, index: int) -> str:
        shown = (f"{name} = {_text(values[index])}" for name, values in self.cases.items())
        return f"At {', '.join(shown)}, your function" if self.cases else "Your answer"

    def _results(self, answer: Any) -> list[NDArray[np.float64]] | None:
        """The answer's value in each case, or None if it is still the placeholder."""
        if answer is ...:
            return None
        values = self._call_each(answer) if self.cases else [answer]
        if any(
            value is ... or (isinstance(value, tuple) and any(v is ... for v in value))
            for value in values
        ):
            return None
        return [_numbers(value, self._where(i)) for i, value in enumerate(values)]

    def _call_each(self, answer: Callable[..., Any]) -> list[Any]:
        wanted = f"a function of ({', '.join(self.cases)})"
        if not callable(answer):
            raise _Unusable(f"This asks for {wanted}. Pass its name, without calling it.")
        if inspect.isfunction(answer):
            try:
                inspect.signature(answer).bind(*self.cases)
            except TypeError:
                raise _Unusable(f"This asks for {wanted}; yours takes other arguments.") from None
        values = []
        for i, arguments in enumerate(self._calls()):
            try:
                values.append(_quietly(answer, arguments))
            except Exception as error:
                raise _Unusable(f"{self._where(i)} raised {_error(error)}") from None
        return values

    def _fault(self, given: list[NDArray[np.float64]]) -> str:
        expected = self._results(self.expected) or []
        wrong = [i for i, right in enumerate(expected) if not self._agree(given[i], right)]
        if not wrong:
            return ""
        for message, mistake in self.mistakes.items():
            if all(map(self._agree, given, self._results(mistake) or [])):
                return message
        value, right, subject = given[wrong[0]], expected[wrong[0]], self._where(wrong[0])
        if value.shape != right.shape:
            return f"{subject} gives {_count(value)}, where the question asks for {_count(right)}."
        if self.cases:
            return f"{subject} gives {_text(value)}, but should give {_text(right)}."
        if np.allclose(value, right, rtol=0.02, atol=0):
            return f"{_text(value)} is close. Check each step, and give four significant digits."
        return f"{_text(value)} is not it."

    def _fault_on_arrays(self, answer: Any, one_by_one: list[NDArray[np.float64]]) -> str:
        if not (self.cases and self.vectorised):
            return ""
        try:
            together = np.asarray(_quietly(answer, tuple(self.cases.values())), dtype=float)
            if self._agree(together, np.stack(one_by_one, axis=-1)):
                return ""
            trouble = "gives other results"
        except Exception as error:
            trouble = f"raised {_error(error)}"
        return (
            "Right for single numbers. Now make it work on arrays, with np.where, np.maximum and "
            f"np.sqrt in place of if, max and math.sqrt. Given arrays, it {trouble}"
        )

    def _agree(self, given: NDArray[np.float64], right: NDArray[np.float64]) -> bool:
        slack = np.where(np.abs(right) < 1e-12, self.tolerance * 1e-3, 0)
        return given.shape == right.shape and bool(
            np.isclose(given, right, self.tolerance, slack).all()
        )


def _quietly(function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
    """Call with fresh arrays, so that an answer can't alter the cases."""
    with np.errstate(all="ignore"):
        return function(*(np.array(a) if np.ndim(a) else a for a in arguments))


def _numbers(value: Any, subject: str) -> NDArray[np.float64]:
    if value is None:
        raise _Unusable(f"{subject} gives None. Is a return missing?")
    try:
        if not isinstance(value, str) and not np.iscomplexobj(value):
            return np.asarray(value, dtype=float)
    except (TypeError, ValueError):
        pass
    raise _Unusable(f"{subject} gives a {type(value).__name__}, where real numbers are needed.")


def _text(value: Any) -> str:
    flat = np.ravel(value)
    shown = ", ".join([f"{number:z.5g}" for number in flat[:6]] + ["…"] * (flat.size > 6))
    return f"({shown})" if np.ndim(value) else shown


def _count(value: NDArray[np.float64]) -> str:
    return f"a list of {' × '.join(map(str, value.shape))}" if value.ndim else "a single number"


def _error(error: Exception) -> str:
    return f"{type(error).__name__}: {error}"
