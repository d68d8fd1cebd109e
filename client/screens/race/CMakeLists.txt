flaprace_part(race_screens race_view screens)
