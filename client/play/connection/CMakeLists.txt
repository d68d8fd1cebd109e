flaprace_part(play_connection connect play play_race userdata wire)
