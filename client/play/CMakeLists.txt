flaprace_part(play base net sim wire m)
