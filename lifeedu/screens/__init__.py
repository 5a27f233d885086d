"""One module or package for each screen, and the parts that they share."""
