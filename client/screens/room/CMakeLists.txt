flaprace_part(room_screens screens session ui)
