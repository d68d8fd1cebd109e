add_subdirectory(transport)
add_subdirectory(crypto)
add_subdirectory(connect)
add_subdirectory(fake)
