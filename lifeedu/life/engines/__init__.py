"""The steppers. All give the same cells. `table` lists them, and `catalogue` makes one by name."""
