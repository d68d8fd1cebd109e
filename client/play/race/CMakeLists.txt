flaprace_part(play_race os play userdata wire m)
