"""The steppers. All give the same cells; `catalogue` makes one by name."""
