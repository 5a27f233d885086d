"""Everything about teaching that needs no screen: lessons, a pupil's progress, and a teacher's marking.

A *lesson* is a list of *steps*. Each step shows a *scene*, and may set a *task*. All that a pupil does goes
into their *journal*, which is also the file that they hand in.

- `course`: what a lesson is, and which lessons come with the app.
- `scenes` and `tasks`: what a step can show, and what it can ask.
- `writing` and `reading`: the parts of a lesson file, and the reader that turns them into a lesson.
- `judging` and `measures`: what really happens on a step's board.
- `practice`: questions that are made up afresh each time.
- `progress`: what a pupil has done.
- `authoring`: help for a teacher who writes a lesson.
- `homework`, `registers` and `marking`: setting work, listing a class, and marking what comes back.
- `classroom`: the live class, and its hub.
- `printing`: worksheets and other pages to print.

Read `course/lesson.py` first.
"""
