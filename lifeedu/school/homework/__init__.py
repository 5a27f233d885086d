"""Hand-ins, marking and worksheets: the teacher's work, with no server and no account."""
