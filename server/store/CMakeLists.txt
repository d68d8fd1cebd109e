add_subdirectory(api)
add_subdirectory(sqlite)
add_subdirectory(tables)
flaprace_part(store store_tables)
