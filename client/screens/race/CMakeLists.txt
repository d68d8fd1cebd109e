flaprace_part(race_screens race_hud race_view)
