add_subdirectory(text)
add_subdirectory(os)
add_subdirectory(config)
flaprace_part(base text)
