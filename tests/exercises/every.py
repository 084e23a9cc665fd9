"""The course's exercises that are tried on inputs. An analysis is taken under its example plan."""

from helpers.exercises.catalogue import find_lesson, lesson_numbers
from helpers.exercises.trial import tried_on_inputs

LESSONS = [find_lesson(number) for number in lesson_numbers()]
INVESTIGATIONS = [study for lesson in LESSONS for study in lesson.investigations.values()]


def example_plans(number):
    studies = find_lesson(number).investigations.values()
    return {study.plan_exercise.name: study.example.copy for study in studies}


EXERCISES = [exercise for lesson in LESSONS for exercise in tried_on_inputs(lesson)]
