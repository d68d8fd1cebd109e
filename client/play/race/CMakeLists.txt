flaprace_part(play_race play_connection m)
