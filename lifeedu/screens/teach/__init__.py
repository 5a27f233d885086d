"""What only a teacher uses: the lesson editor, setting work, marking, and printing."""
