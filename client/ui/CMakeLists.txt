flaprace_part(ui play screens)
