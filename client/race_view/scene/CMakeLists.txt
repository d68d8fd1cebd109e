flaprace_part(race_scene announcer gfx play_race)
