flaprace_part(boards_screens screens)
