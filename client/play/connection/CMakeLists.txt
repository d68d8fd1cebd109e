flaprace_part(play_connection connect play_state wire)
