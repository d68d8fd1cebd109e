flaprace_part(session announcer embedded hosting_api userdata)
