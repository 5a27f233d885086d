"""A *lesson* is a list of *steps*, each with some words, a scene and perhaps a task.

The *course* is the lessons that come with the app, in order. A *unit* is a few of them with a review.

- `lesson` defines a lesson and a step.
- `files` finds the bundled lessons' files, and `syllabus` gives the lessons themselves.
- `glossary` holds the words that the lessons explain.
- `release_1` knows what the first release asked, so that old answers still count.

Read `lesson.py` first.
"""
