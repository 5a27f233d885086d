"""What SDL does not tell us about the operating system."""

import ctypes
import sys
from pathlib import Path
from string import ascii_uppercase


def drives() -> list[Path]:
    """List the drives without looking into them, since a share that is out of reach would hang the window."""
    if sys.platform == "win32":
        in_use = ctypes.windll.kernel32.GetLogicalDrives()  # A bit for each letter.
        return [Path(f"{letter}:/") for bit, letter in enumerate(ascii_uppercase) if in_use >> bit & 1]
    user = Path.home().name
    mounts = Path("/Volumes"), Path("/media", user), Path("/run/media", user)
    return sorted(drive for folder in mounts for drive in folder.glob("[!.]*"))
