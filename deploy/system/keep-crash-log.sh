#!/bin/sh
# Keeps the last words of a run that failed, because a Pi's journal is lost at power-off.
# Only root may read the journal, and only the table's own user may write in its folder.
[ "${SERVICE_RESULT:?}" != success ] || exit 0
journalctl --sync
{
    echo "$(date): $SERVICE_RESULT, status ${EXIT_STATUS:-none}"
    journalctl --quiet --output=cat --lines=500 "_SYSTEMD_INVOCATION_ID=${INVOCATION_ID:?}"
} | setpriv --reuid=boomtable --regid=boomtable --clear-groups dd of=/var/lib/boomtable/crash.log conv=fsync status=none
