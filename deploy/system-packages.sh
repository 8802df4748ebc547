#!/bin/sh
# Installs the Debian packages that a `make` target needs and this machine lacks,
# or prints the one command that does. Usage: system-packages.sh run|test|appliance [PYTHON]
set -eu
[ "$(uname)" = Linux ] || exit 0
python=${2:-python3}
missing=

need_library() { "$python" -c "import ctypes; ctypes.CDLL('$1')" 2>/dev/null || missing="$missing $2"; }
need_command() { command -v "$1" >/dev/null || missing="$missing $2"; }

"$python" -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 15))' || {
    echo "Boomtable needs Python 3.11 to 3.14, for which Kivy has builds. Name one with: make PYTHON=python3.13" >&2
    exit 1
}
"$python" -c 'import ensurepip' 2>/dev/null || missing=" python3-venv"
need_library libGL.so.1 "libgl1 libgl1-mesa-dri"
need_library libEGL.so.1 libegl1
need_library libmtdev.so.1 libmtdev1
if [ "$1" = test ]; then
    need_command chromium chromium
    need_command espeak-ng espeak-ng
    command -v firefox >/dev/null || need_command firefox-esr firefox-esr
    [ -d /usr/share/fonts/truetype/roboto ] || missing="$missing fonts-roboto-unhinted"
    need_command git git
    need_command npm npm
    need_command systemd-analyze systemd
    need_command WebKitWebDriver webkit2gtk-driver
    need_command Xvfb xvfb
    need_command xdotool xdotool
fi
if [ "$1" = appliance ]; then
    PATH=$PATH:/usr/sbin
    need_command debootstrap debootstrap
    need_command mkfs.ext4 e2fsprogs
    need_command qemu-system-x86_64 qemu-system-x86
    need_command qemu-system-aarch64 qemu-system-arm
    [ -e /usr/lib/binfmt.d/qemu-aarch64.conf ] || missing="$missing qemu-user-static"
fi
[ -n "$missing" ] || exit 0

install="apt-get update -qq && apt-get install -y -qq --no-install-recommends$missing"
if command -v apt-get >/dev/null; then
    if [ "$(id -u)" = 0 ]; then
        exec env DEBIAN_FRONTEND=noninteractive sh -c "$install"
    elif sudo -n true 2>/dev/null; then
        exec sudo env DEBIAN_FRONTEND=noninteractive sh -c "$install"
    fi
fi
echo "Some system packages are missing. On Debian, this installs them:" >&2
echo "  sudo sh -c '$install'" >&2
exit 1
