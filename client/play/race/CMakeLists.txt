flaprace_part(play_race os play wire m)
