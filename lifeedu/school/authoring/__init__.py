"""Helping a teacher to write a lesson, and checking it."""
