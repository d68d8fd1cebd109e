flaprace_part(race_hud race_scene ui)
