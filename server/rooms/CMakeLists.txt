flaprace_part(rooms base net sim wire)
