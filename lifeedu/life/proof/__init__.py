"""The proof that every engine gives the same cells."""
