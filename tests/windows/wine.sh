# shellcheck shell=bash
# A Windows of its own for run.sh, on a display of its own, and the hands that work the game's window there.
# The game must have been started under the name `window`.

export USER='Zoë 鳥' HOME=$SCRATCH TMPDIR=$SCRATCH LC_ALL=C.UTF-8 FLAPRACE_TRANSCRIPT=1 SDL_AUDIODRIVER=dummy
export WINEPREFIX=$SCRATCH/wine WINEARCH=win64 WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
# shellcheck disable=SC2034 # for run.sh
USER_FOLDER=$WINEPREFIX/drive_c/users/$USER
SCREENSHOTS=$BUILD/screenshots

start_wine() {
    # No socket in /tmp: on its own network this display cannot tell which numbers the machine's have taken.
    start display Xvfb -displayfd 1 -screen 0 1000x620x24 -nolisten tcp -nolisten unix -noreset -extension GLX \
        -fbdir "$SCRATCH"
    DISPLAY=:$(await display '^\d+$')
    export DISPLAY
    mkdir -p "$WINEPREFIX" "$SCREENSHOTS"
    trap 'wineserver --kill || true; wineserver --wait; clean_up' EXIT # that of WINEPREFIX, with all that runs in it
    wineserver --persistent
    start wineboot wine wineboot --init
    finish wineboot 600
    rm "$WINEPREFIX/dosdevices/z:" # or the game could find in the checkout what the zip lacks
}

# With no window manager, nothing else gives the window the keyboard.
press() {
    timeout "$PATIENCE_SECONDS" xdotool search --sync --onlyvisible --name '^Flaprace$' windowfocus
    xdotool key "$1"
}

# click TEXT: the widget whose text starts so, once there is one.
click() {
    local x y width height
    read -r x y width height < <(await window "^(widget|focus) \\K[\\d ]+(?= $1)")
    xdotool search --onlyvisible --name '^Flaprace$' mousemove --window %1 $((x + width / 2)) $((y + height / 2)) click 1
}

# screenshot NAME: waits for a picture. The transcript says only what was drawn, not that it reached the screen.
screenshot() {
    local deadline=$((SECONDS + PATIENCE_SECONDS))
    until cp Xvfb_screen0 screen.xwd && xwdtopnm -quiet screen.xwd | pamdepth -quiet 255 >screen.ppm &&
        (($(ppmhist -noheader screen.ppm | wc -l) > 2000)); do
        ((SECONDS <= deadline)) || die "The screen stayed blank: $(tail -n 40 window.log)"
        sleep 0.2
    done
    pnmtopng screen.ppm >"$SCREENSHOTS/$1.png"
}
