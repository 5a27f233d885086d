"""Lessons: their files, their questions and goals, and a pupil's progress. Nothing here draws."""
