"""What lifeedu keeps between runs. Each file carries a format version; see docs/files.md."""
