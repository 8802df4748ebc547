# shellcheck shell=bash
# The voice that calls the game. The table plays without it, so no failure here stops the installer.

add_speech_engines() {
    apt_install espeak-ng || echo "Note: espeak-ng could not be installed."
    pip_install "$1" --only-binary :all: -r "$DEPLOY/../requirements-voice.txt" ||
        echo "Note: Piper could not be installed. The table will speak with espeak-ng."
}

fetch_voices() {
    install --directory --owner "$ACCOUNT" --group "$ACCOUNT" --mode 2770 "$DATA"
    runuser -u "$ACCOUNT" -- "$1/bin/boomtable" fetch-voice en pt_BR --data "$DATA" ||
        echo "Note: a language without its voice is spoken by espeak-ng. To try again: boomtable fetch-voice en pt_BR"
}
