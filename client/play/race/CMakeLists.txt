flaprace_part(play_race play wire m)
