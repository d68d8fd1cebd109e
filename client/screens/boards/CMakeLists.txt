flaprace_part(boards_screens play screens ui userdata)
