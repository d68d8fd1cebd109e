flaprace_part(menu_screens race_view)
