flaprace_part(load_target gateway load_measure web)
