#!/bin/bash
# An appliance's life, from install to uninstall. Only clean-roots.sh runs this, inside a throwaway root.
set -euo pipefail
[[ $0 == /checkout/* && $$ == 1 ]] || { echo "Run clean-roots.sh instead." >&2 && exit 2; }
trap 'echo "failed at line $LINENO: $BASH_COMMAND" >&2' ERR

DATA=/var/lib/boomtable
CMDLINE=/boot/firmware/cmdline.txt
STOCK_LINE="console=serial0,115200 console=tty1 root=PARTUUID=0-02 rootwait"

installer() { SUDO_USER=owner /checkout/deploy/install.sh --no-voice "$@"; }
as_service() { runuser -u boomtable -- env --chdir /tmp "$@"; }
as_owner() { runuser -u owner -- env --chdir /home/owner "$@"; }
move_is_there() { as_owner boomtable export | grep -x "$1"; }
start_off_screen() { as_service /opt/boomtable/current/bin/python /checkout/tests/deploy/off_screen.py; }
file_list() { find / -xdev -not -path '/tmp/*' -not -path "$DATA/*" -not -type d -printf '%p %T@\n' | sort; }

# Stands in for Raspberry Pi's python3-lgpio, which Debian lacks, with the module that was just built.
package_lgpio() {
    mkdir -p /tmp/lgpio/{DEBIAN,usr/lib/python3/dist-packages}
    cp /opt/boomtable/current/lib/python3*/site-packages/{lgpio.py,_lgpio*.so} /tmp/lgpio/usr/lib/python3/dist-packages
    printf 'Package: python3-lgpio\nVersion: 0.2.2\nArchitecture: all\nMaintainer: none\nDescription: lgpio\n' \
        >/tmp/lgpio/DEBIAN/control
    dpkg-deb --build /tmp/lgpio /tmp/lgpio.deb
    dpkg --install /tmp/lgpio.deb
}

useradd --create-home owner
mkdir -p /boot/firmware /dev/shm
chmod 1777 /dev/shm
echo "$STOCK_LINE" >$CMDLINE

before=$(file_list)
installer --dry-run
[[ $(file_list) == "$before" ]]
echo "ok: a dry run changes no file"

installer
[[ $(systemctl is-enabled boomtable) == enabled ]]
[[ $(id -nG boomtable | tr ' ' '\n' | sort | xargs) == "audio boomtable dialout gpio input render video" ]]
[[ $(<$CMDLINE.before-boomtable) == "$STOCK_LINE" && $(<$CMDLINE) == "$STOCK_LINE quiet "* ]]
systemd-analyze verify --recursive-errors=no /etc/systemd/system/boomtable.service
if udevadm verify --help &>/dev/null; then udevadm verify /etc/udev/rules.d/70-boomtable.rules; fi
echo "ok: installed on $(python3 --version), with lgpio and a valid, enabled service"

before=$(file_list)
as_service boomtable play race Ana Bo --data $DATA <<<"1 funds"
start_off_screen
diff <(echo "$before") <(file_list)
echo "ok: the service's user played a move; the screen started, beat the watchdog and wrote nothing while idle"

move_is_there "1 funds"
as_owner boomtable history
as_owner boomtable backup games.backup
{ as_owner boomtable doctor || true; } | grep -F $DATA
echo "ok: the owner's export, history, backup and doctor find the service's data"

old=$(readlink /opt/boomtable/current)
echo 'raise ImportError("a broken release")' >>/checkout/companion/cli/__init__.py
if installer; then false; fi
[[ $(echo /opt/boomtable/releases/*) == "$old" ]]
move_is_there "1 funds"
sed -i '$d' /checkout/companion/cli/__init__.py
echo "ok: a broken upgrade leaves the old version working"

grep -q bookworm /etc/os-release || package_lgpio
sed -i 's/^__version__ = .*/__version__ = "99.0"/' /checkout/companion/__init__.py
quiet_line=$(<$CMDLINE)
installer
boomtable --version | grep -F 99.0
[[ ! -e $old && $(<$CMDLINE) == "$quiet_line" ]]
grep -q bookworm /etc/os-release || test -L /opt/boomtable/current/lib/python3*/site-packages/lgpio.py
move_is_there "1 funds"
start_off_screen
echo "ok: upgraded, and the move is still there"

installer --uninstall
installer --uninstall
[[ -z $(find /etc /opt /usr/local -iname '*boomtable*') && $(<$CMDLINE) == "$STOCK_LINE" ]]
[[ -n $(ls $DATA) ]]
echo "ok: uninstalled, and the data is kept"
