"""Logic circuits, running as Life."""
