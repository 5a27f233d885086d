"""Build the site: a folder for any static host, in which the app runs in a browser. See docs/browser.md."""

# ruff: noqa: E402
import argparse
import gzip
import sys
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(PROJECT))  # So that it runs with nothing installed.

from lifeedu.core.work import finish
from lifeedu.school.classroom.site_builder.assembly import site_files, write_files
from lifeedu.school.classroom.site_builder.cache import Cache
from lifeedu.school.classroom.site_builder.programs import SiteBuildError

MOST_MEGABYTES = 12.5


def build(site: Path) -> float:
    """An earlier site there is replaced, and any other files stay. Returns its megabytes, compressed."""
    if site.is_file() or ((site / "index.html").exists() and not (site / "contents.js").exists()):
        sys.exit(f"{site} holds something else. Name a new folder, or one with an earlier site in it.")
    cache = Cache(PROJECT / "build" / "web")
    files = finish(cache.alone(site_files(cache)))
    for earlier in (*site.glob("app-*.z[is][pt]"), *site.glob("packages-*.zst")):
        earlier.unlink()
    write_files(site, files)
    return sum(len(gzip.compress(data, compresslevel=6)) for data in files.values()) / 10**6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-o", "--output", type=Path, default=Path("site"), metavar="FOLDER")
    site = parser.parse_args().output
    try:
        megabytes = build(site)
    except SiteBuildError as error:
        sys.exit(f"{error.log[-2000:]}\nThe site was not built: {error}.")
    except OSError as error:
        sys.exit(f"The site was not built: {error}")
    print(f"{site}: {megabytes:.1f} MB compressed. To try it: python -m http.server --directory {site}")
    if megabytes > MOST_MEGABYTES:
        sys.exit(f"That is over the limit of {MOST_MEGABYTES} MB.")


if __name__ == "__main__":
    main()
