"""The process that runs a pupil's code. It must start quickly, so it imports little until it is asked to."""
