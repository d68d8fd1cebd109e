flaprace_part(room_formats model)
