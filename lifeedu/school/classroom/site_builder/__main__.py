"""Build a site into the cache that the argument names. `classroom/site.py` runs this, and reads its output.

It prints its progress many times a second, and stops as soon as nobody reads that. If it fails, its last line
is the cause.
"""

import sys
from contextlib import closing
from pathlib import Path

from lifeedu.core.work import Work, finish
from lifeedu.school.classroom.site_builder.assembly import site_files, write_files
from lifeedu.school.classroom.site_builder.cache import Cache
from lifeedu.school.classroom.site_builder.programs import SiteBuildError
from lifeedu.school.classroom.site_builder.sources import fingerprint


def build(cache: Cache) -> Work[Path]:
    key = fingerprint()

    def fill(folder: Path) -> Work[None]:
        write_files(folder, (yield from site_files(cache)))
        if fingerprint() != key:
            raise SiteBuildError("lifeedu's own files changed meanwhile")

    return (yield from cache.keep("site", key, fill))


def main(cache: Cache) -> None:
    try:
        with closing(cache.alone(build(cache))) as work:
            finish(work, lambda share: print(f"share {share or 0:.3f}", flush=True))
    except SiteBuildError as error:
        sys.exit(f"{error.log}\n{error.cause}")
    except OSError as error:
        sys.exit(f"{error}\n{cache.path} cannot be used ({error.strerror})")


if __name__ == "__main__":
    main(Cache(Path(sys.argv[1])))
