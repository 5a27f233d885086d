"""The lab’s experiments: the bench, and two rules on one soup."""
