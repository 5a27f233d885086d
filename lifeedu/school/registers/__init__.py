"""A *register* is a file that lists a class. This package finds the pupils' names in one, in three steps:

1. `sheets` turns the file into *sheets*, which are grids of text. `markup_tables` helps with HTML and XML.
2. `name_columns` finds the row of *headings* and the columns of names. `headings` knows the usual words.
3. `pupil_rows` tells the pupils from the titles, the totals and the staff.

A *doubt* is anything that these steps cannot settle, and the teacher is asked about it.
Read `register.py` first: it puts the three together.
"""
