"""The workshop’s puzzles: gates from guns, and circuits from gates. Nothing here draws."""
