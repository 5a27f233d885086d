"""Finding the pupils in a register."""
