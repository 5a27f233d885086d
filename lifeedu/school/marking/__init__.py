"""Marking a class's hand-ins."""
