"""What a class does together, apart from a lesson: a gallery, a contest, an inquiry, and being the board."""
