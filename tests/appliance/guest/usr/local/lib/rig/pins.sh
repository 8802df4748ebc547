#!/bin/sh
# As on a Pi 5, the header is not the first chip. With 64 lines each, a traced line's number modulo 64 is its pin.
set -eu
modprobe gpio-sim
for label in gpio-brcmstb pinctrl-rp1; do
    chip=/sys/kernel/config/gpio-sim/$label
    mkdir "$chip" "$chip/bank"
    echo "$label" >"$chip/bank/label"
    echo 64 >"$chip/bank/num_lines"
    echo 1 >"$chip/live"
done
{ cat /proc/cpuinfo && echo "Revision : d04170"; } >/run/rig-cpuinfo
