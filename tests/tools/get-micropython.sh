#!/bin/sh
# Put a MicroPython interpreter in VENV/bin (default .venv) for the firmware's tests, from apt (as root) or
# conda-forge. Never fails: without one, those tests run under CPython and say so.
venv=${1:-.venv}
target=$venv/bin/micropython

works() { "$1" -c 'import select' >/dev/null 2>&1; }

from_apt() {
    as_root="sudo -n"
    [ "$(id -u)" != 0 ] || as_root=""
    $as_root env DEBIAN_FRONTEND=noninteractive timeout 120 apt-get install -y -qq --no-install-recommends micropython &&
        ln -sf /usr/bin/micropython "$target"
}

from_conda_forge() {
    prefix=$(cd "$venv" && pwd)/micropython &&
        timeout 120 micromamba create --yes --quiet --prefix "$prefix" --override-channels \
            --channel conda-forge micropython &&
        ln -sf "$prefix/bin/micropython" "$target"
}

if works "$target" || works micropython; then
    exit 0
fi
for source in from_apt from_conda_forge; do
    if "$source" >/dev/null 2>&1 && works "$target"; then
        exit 0
    fi
    rm -f "$target"
done
echo "MicroPython could not be had from apt or micromamba: the firmware will be tested under CPython."
