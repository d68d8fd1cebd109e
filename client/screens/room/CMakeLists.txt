flaprace_part(room_screens screens)
