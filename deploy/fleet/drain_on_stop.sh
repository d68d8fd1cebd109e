#!/bin/sh
# drain_on_stop.sh TIME [ARGUMENT...]: runs flaprace-server. Docker stops a container with SIGTERM, on which the server
# would end its races as they stand, so this turns that signal into a drain of at most TIME.
time=$1
shift
flaprace-server "$@" &
server=$!
trap 'flaprace-server admin drain "$time" || kill "$server"' TERM INT
trap 'kill -HUP "$server"' HUP

# A signal also ends a wait.
while kill -0 "$server" 2>/dev/null; do
    wait "$server"
done
wait "$server"
