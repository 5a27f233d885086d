"""The `cpu` engine: a bit for each cell, SIMD, and every core."""
