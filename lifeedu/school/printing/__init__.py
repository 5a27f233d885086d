"""Pages to print. Each is a web page, which `pages` fills in from a template.

- `worksheet`: a *worksheet* has different problems for each pupil, and its *key* has their answers.
- `script`: a *script* is a whole lesson for its teacher, and a *handout* is that lesson with no answers.
- `answer_key`: a step's answer and its usual wrong answers, in words.
- `unit_plan`: the teacher's plan of the course, from the docs.

Read `worksheet.py` first.
"""
