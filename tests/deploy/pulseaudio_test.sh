#!/usr/bin/env bash
# The game on a PulseAudio that has no sink, gets one, loses it, and gets another.
# shellcheck source=tests/deploy/racing.sh
source "$(dirname "${BASH_SOURCE[0]}")/racing.sh"

needs pulseaudio pactl
export HOME=$SCRATCH XDG_RUNTIME_DIR=$SCRATCH PULSE_SERVER=unix:$SCRATCH/socket DBUS_SESSION_BUS_ADDRESS=disabled:
start pulse pulseaudio -n --daemonize=no --exit-idle-time=-1 --log-level=info \
    --load "module-native-protocol-unix socket=$SCRATCH/socket auth-anonymous=1"
await pulse 'Daemon startup complete' >/dev/null

start game env SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=pulseaudio "$BUILD/bin/flaprace" --data-dir player
await pulse 'Freed \d+ "[^"]+"' >/dev/null
for stream in 0 1; do
    step "Sink $stream comes and goes"
    module=$(pactl load-module module-null-sink)
    await pulse "Created input $stream " >/dev/null
    pactl unload-module "$module"
done
kill -TERM "${running[game]}"
finish game
step "Passed"
