add_subdirectory(base)
add_subdirectory(sim)
add_subdirectory(net)
add_subdirectory(wire)
