flaprace_part(race_scene announcer play_race)
