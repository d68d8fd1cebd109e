flaprace_part(mode_views race_scene)
