"""The lesson player in a live class. The player imports this package only once there is a class.

`Leading` is the teacher's steering, and `Following` is a pupil's. `class_row.py` draws what the teacher's
row of buttons gains. The counting is in `school/classroom/polls/`.
"""
