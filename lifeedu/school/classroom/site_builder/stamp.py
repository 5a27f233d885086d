"""A site's *stamp* is a file in it that gives its version, and lists its other files."""

import json
import os
from collections.abc import Iterable
from pathlib import Path

from lifeedu import __version__
from lifeedu.core.errors import LifeError, quoted

STAMP = "site.json"
_ADVICE = "name a folder that `python bundles/web.py` of this version has written, or name none"


def stamp_for(names: Iterable[str]) -> bytes:
    return json.dumps({"version": __version__, "files": sorted(names)}).encode()


def check_site(site: Path) -> None:
    """Raise a `LifeError` unless a folder holds a whole site of this version."""
    if not os.path.isdir(site):
        raise LifeError("there is no such folder", _ADVICE, place=str(site))
    try:
        stamp = json.loads((site / STAMP).read_bytes())
        version = str(stamp["version"])
        names = [str(name) for name in stamp["files"]] if version == __version__ else []
    except PermissionError as error:
        raise LifeError("this account may not read the site", "ask your technician", str(site)) from error
    except (OSError, ValueError, LookupError, TypeError) as error:
        raise LifeError(f"this is not a site of lifeedu {__version__}", _ADVICE, str(site)) from error
    if version != __version__:
        cause = f"this site is of version {quoted(version)}, and this lifeedu is {__version__}"
        raise LifeError(cause, _ADVICE, str(site))
    for name in names:
        if not os.path.isfile(site / name):
            raise LifeError(f"the site lacks its file {name}", "copy or unzip all of it again", str(site))
