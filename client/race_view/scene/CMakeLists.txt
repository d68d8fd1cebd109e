flaprace_part(race_scene race_view)
