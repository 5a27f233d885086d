"""Helping a teacher to write a lesson, and checking it.

A draft is text to start from (`drafting`). A check holds what a lesson says against simulation, and finds
faults and things left unchecked (`checking`). A step's pictures show its board and its solution
(`step_pictures`), and a contact sheet shows how every answer to a goal ends (`contact_sheet`).
"""
