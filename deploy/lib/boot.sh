# shellcheck shell=bash
# The one boot file that is edited: the kernel's command line, which has to stay a single line.

CMDLINE=$ROOT/boot/firmware/cmdline.txt
CMDLINE_COPY=$CMDLINE.before-boomtable
ADDED_SETTINGS=$PREFIX/added-boot-settings
# Without the last two, a Pi 5 and a Pi 3 or 4 keep driving the pins of a program that has died.
BOOT_SETTINGS=(quiet logo.nologo vt.global_cursor_default=0 consoleblank=0
    pinctrl_rp1.persist_gpio_outputs=n pinctrl_bcm2835.persist_gpio_outputs=n)

# Settings are only appended: of two values for one name, the kernel takes the last.
quieten_boot() {
    [[ -f $CMDLINE ]] || return 0
    local line setting missing=()
    line=$(kernel_line)
    for setting in "${BOOT_SETTINGS[@]}"; do
        [[ " $line " == *" $setting "* ]] || missing+=("$setting")
    done
    ((${#missing[@]})) || return 0
    [[ -e $CMDLINE_COPY ]] || cp "$CMDLINE" "$CMDLINE_COPY"
    printf '%s\n' "${missing[@]}" >>"$ADDED_SETTINGS"
    write_kernel_line "$line ${missing[*]}"
}

# The copy is not put back, because the owner may have edited the line since.
restore_boot() {
    [[ -f $CMDLINE && -f $ADDED_SETTINGS ]] || return 0
    local line setting
    line="$(kernel_line) "
    while read -r setting; do
        line=${line/" $setting "/ }
    done <"$ADDED_SETTINGS"
    write_kernel_line "${line% }"
}

kernel_line() {
    head -n 1 "$CMDLINE" | tr -d '\r'
}

write_kernel_line() {
    { echo "$1" && tail -n +2 "$CMDLINE"; } >"$CMDLINE.next"
    sync "$CMDLINE.next"
    mv "$CMDLINE.next" "$CMDLINE"
    sync --file-system "$CMDLINE"
}
