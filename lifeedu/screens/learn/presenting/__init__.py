"""The presenter's window."""
