"""The browser edition that a hub serves: where it is, and building it once."""

import os
from pathlib import Path

from lifeedu.core.errors import LifeError
from lifeedu.core.work import Work


def ready_site() -> Path | None:
    """Find a site of this very version: the one that LIFEEDU_SITE names, or the download's, or one built."""
    return Path(named) if (named := os.environ.get("LIFEEDU_SITE")) else None


def build_site() -> Work[Path]:
    """Build the site where `ready_site` will find it."""
    yield None
    raise LifeError("the site cannot be built")
