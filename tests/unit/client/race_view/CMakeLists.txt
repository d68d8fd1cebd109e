# A race that needs no server, drawn by the game's own code with every allocation counted.
add_library(staged_race STATIC allocations.c staged_race.c)
target_link_libraries(staged_race PUBLIC race_view)
if(NOT APPLE)
    target_link_options(staged_race PUBLIC "LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--undefined=__wrap_malloc")
endif()
flaprace_tests(race staged_race)

add_executable(race_benchmark benchmark.c)
target_link_libraries(race_benchmark PRIVATE staged_race)
set_target_properties(race_benchmark PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
