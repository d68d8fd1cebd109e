# What scripts/bench.sh runs beside the server and the load tool.
add_executable(bare_udp bare_udp.c)
target_link_libraries(bare_udp PRIVATE os)
target_compile_definitions(bare_udp PRIVATE _POSIX_C_SOURCE=200809L)

add_executable(sim_steps sim_steps.c)
target_link_libraries(sim_steps PRIVATE os sim)

add_executable(simulated_nodes simulated_nodes.c)
target_link_libraries(simulated_nodes PRIVATE fleet_directory fleet_nats fleet_records load_target)

set_target_properties(bare_udp sim_steps simulated_nodes
                      PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
