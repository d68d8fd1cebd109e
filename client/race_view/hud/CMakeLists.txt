flaprace_part(race_hud race_view ui)
