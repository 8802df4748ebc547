#!/bin/bash
# Runs the new checkout's installer beside the running table. There is no network here, so in place of
# downloading and building it takes what the same installer built for the other card.
# shellcheck source=deploy/install.sh
source /home/owner/boomtable/deploy/install.sh

build_release() {
    mv /opt/built "$1"
    sed -i "1s|$PREFIX/releases/[^/]*|$1|" "$1/bin/boomtable"
}
add_lgpio() { :; }

SUDO_USER=owner main --no-voice
