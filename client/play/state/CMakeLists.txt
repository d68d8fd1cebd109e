flaprace_part(play_state model os)
