"""The `hashlife` engine: Bill Gosper's algorithm, on the infinite plane. See docs/architecture.md."""
