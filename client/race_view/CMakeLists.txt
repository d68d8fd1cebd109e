add_subdirectory(scene)
add_subdirectory(hud)
add_subdirectory(modes)
flaprace_part(race_view mode_views race_hud)
