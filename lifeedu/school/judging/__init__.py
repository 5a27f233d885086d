"""Working out what is right on a lesson's board, and why an answer is wrong."""
