"""The `cpu` engine: a bit for each cell, SIMD, and every core."""

import os

CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
