flaprace_part(menu_screens discovery race_view screens)
