include("${PROJECT_SOURCE_DIR}/cmake/ENet.cmake")
flaprace_part(transport os)
target_link_libraries(transport PRIVATE enet)
