"""Pattern files: one module for each format, `reading` to tell them apart, and `writing` to pick one."""
