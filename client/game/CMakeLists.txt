flaprace_part(game play play_connection screens userdata)
