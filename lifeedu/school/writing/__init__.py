"""The parts that a lesson is written from: its fields, its prose and its ids."""
