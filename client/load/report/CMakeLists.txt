flaprace_part(load_report base load)
