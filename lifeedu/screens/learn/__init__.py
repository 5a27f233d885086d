"""The course, as a pupil takes it or a teacher presents it.

A *lesson* is a list of *steps*. A step has a *scene* to look at and may have a *task* to answer. Those are
described in `lifeedu.school`; this package puts them on screen.

- `map`: the screen that lists the lessons, and the end of a lesson.
- `lesson`: the player, which takes one step at a time, and the tour that plays itself.
- `stages`: a *stage* shows one kind of scene.
- `views`: a *view* takes the answer to one kind of task.
- `live`: the boards and circuits that stages and views share.
- `presenting`: a second window, with the teacher's notes.

Read `lesson/turn.py` first: it joins a step's stage to its view.
"""
