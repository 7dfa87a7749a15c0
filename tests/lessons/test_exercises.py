"""Every exercise of every lesson: its folded solution, as written, and its named mistakes."""

import re

from inferlab.exercises import Exercise
from tests.lessons.running import telling_frames


def self_checking(lesson):
    for number, cells in lesson.exercises().items():
        if isinstance(exercise := lesson.namespace.get(f"exercise_{number}"), Exercise):
            yield exercise, cells


def test_five_exercises_with_solutions_and_a_homework(lesson):
    exercises, checked = lesson.exercises(), list(self_checking(lesson))
    for number, cells in exercises.items():
        assert "<summary>Solution</summary>\n\n" in cells[-1].source, number
    if not lesson.path.name.startswith("00"):
        assert len(exercises) > len(checked) >= 4, "four that check themselves, and a proof"
        assert "## Homework" in lesson.prose


def test_each_folded_solution_passes_its_check(lesson):
    for _, cells in self_checking(lesson):
        (solution,) = re.findall(r"```python\n(.*?)```", cells[-1].source, re.DOTALL)
        check = cells[-2].source.splitlines()[-1]
        before = dict(lesson.namespace)
        try:
            assert eval(check, lesson.namespace).verdict == "Unanswered"
            exec(solution, lesson.namespace)
            feedback = eval(check, lesson.namespace)
            assert feedback.verdict == "Correct", (check, feedback)
            for figure in lesson.figures:
                assert telling_frames(figure) == lesson.first_frames[figure], (check, figure.name)
        finally:
            lesson.namespace.clear()
            lesson.namespace.update(before)


def test_each_named_mistake_gets_its_message(lesson):
    for exercise, cells in self_checking(lesson):
        assert exercise.hint and exercise.mistakes, cells[0].source
        for message, mistake in exercise.mistakes.items():
            feedback = exercise.check(mistake)
            assert (feedback.verdict, feedback.message) == ("Not yet", message)
