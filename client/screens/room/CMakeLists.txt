flaprace_part(room_screens play screens ui)
