add_subdirectory(hud)
add_subdirectory(modes)
flaprace_part(race_view play play_race race_hud)
target_link_libraries(race_view PUBLIC mode_views)
