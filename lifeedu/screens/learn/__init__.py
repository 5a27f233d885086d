"""The course map, the lesson player and the unattended tour."""
