"""The lessons, and the course that they make up."""
