#!/usr/bin/env bash
# Windows, from Debian, under Wine. It installs what it needs, apart from micromamba.
#   bundles/wine.sh               builds the Windows zip into dist, and tries it
#   bundles/wine.sh try           only tries it
#   bundles/wine.sh test [ARGS]   runs the tests on Windows Python; any arguments go to pytest
set -euo pipefail
cd "$(dirname "$0")/.."
source bundles/needs.sh

work=$PWD/build/wine
python=$work/python
export WINEPREFIX=$work/prefix WINEDEBUG=-all LC_ALL=C.UTF-8
# numpy needs more of ucrtbase than Wine 8 has, so Microsoft's own takes its place.
export WINEDLLOVERRIDES="mscoree,mshtml,winedbg.exe,winemenubuilder.exe=;ucrtbase=n,b"

set_up() {
    install_debian_packages wine wine64 gcc-mingw-w64-x86-64-win32 xvfb xauth xdotool x11-utils imagemagick \
        libgl1 libgl1-mesa-dri libglx-mesa0 fonts-noto-core fonts-wqy-microhei
    if cmp --silent pyproject.toml "$work/installed.toml"; then
        return
    fi
    mkdir -p "$work/missing"
    foreign_python "$python" win-64
    rm -rf "${python:?}"/{lib,bin}  # Windows would take lib for Lib.
    mapfile -t needs < <(requirements test bundle)
    # pip picks a package's needs for the system that it runs on, so Windows' own are named here.
    foreign_packages "$python/Lib/site-packages" win_amd64 "${needs[@]}" colorama pefile pywin32-ctypes \
        hatchling
    echo "Z:$PWD" >"$python/Lib/site-packages/lifeedu.pth"
    cp "$python/ucrtbase.dll" "$work/missing"
    x86_64-w64-mingw32-gcc -shared -o "$work/missing/bcryptprimitives.dll" bundles/bcryptprimitives.c -ladvapi32
    rm -rf "$WINEPREFIX"
    xvfb-run -a sh -c 'wineboot --init && wine winecfg -v win10; wineserver --wait' 2>&1 | cat
    cp "$work/missing"/* "$WINEPREFIX/drive_c/windows/system32"
    cp pyproject.toml "$work/installed.toml"
}

# Through pipes, since a Unix file or terminal will not do as Windows Python's input and output.
windows_python() {
    : | WINEPATH="Z:$python/Library/bin" xvfb-run -a -s "-screen 0 2560x1440x24 -noreset" \
        sh -c 'wine "$@"; status=$?; wineserver --wait; exit $status' wine "$python/python.exe" "$@" 2>&1 | cat
}

try_the_zip() {
    xvfb-run -a -s "-screen 0 1280x900x24 -ac -noreset" python3 -m bundles.try_windows dist/lifeedu-*-windows-*.zip "$work"
}

set_up
case ${1:-build} in
build)
    rm -rf dist/lifeedu-*-windows-*.zip "$work/site"
    python3 bundles/web.py -o "$work/site"  # It is the same for every system, and quicker to build here.
    LIFEEDU_SITE=Z:$work/site windows_python -m bundles.build
    try_the_zip
    ;;
try) try_the_zip ;;
test) windows_python -m pytest "${@:2}" ;;
*)
    echo "Choose build, try or test." >&2
    exit 2
    ;;
esac
