flaprace_part(os base)

# Every thread gets the stack that it has on Linux. Windows would give it 1 or 2 MiB, and macOS half of one.
math(EXPR stack_bytes "8 << 20")

# Every call into the operating system is in one of these folders.
if(WIN32)
    file(GLOB os_sources CONFIGURE_DEPENDS windows/*.c)
    target_compile_definitions(os PRIVATE WIN32_LEAN_AND_MEAN _WIN32_WINNT=0x0A00)
    target_link_libraries(os PUBLIC ws2_32 iphlpapi winmm)
    # With -municode a program starts at the wmain() of windows/entry.c.
    target_link_options(os INTERFACE -municode -static "LINKER:--stack,${stack_bytes}")
elseif(EMSCRIPTEN)
    # Emscripten has POSIX's files and clocks, and no threads or sockets.
    set(os_sources posix/clock.c posix/file.c posix/process.c posix/thread.c web/interfaces.c web/lookup.c)
    set_source_files_properties(lookup.c PROPERTIES HEADER_FILE_ONLY ON)
    target_compile_definitions(os PRIVATE _GNU_SOURCE FLAPRACE_STACK_BYTES=${stack_bytes})
else()
    file(GLOB os_sources CONFIGURE_DEPENDS posix/*.c)
    target_compile_definitions(os PRIVATE _GNU_SOURCE _DARWIN_C_SOURCE __APPLE_USE_RFC_3542 FLAPRACE_STACK_BYTES=${stack_bytes})
    find_package(Threads REQUIRED)
    find_package(Iconv REQUIRED)
    target_link_libraries(os PUBLIC Threads::Threads Iconv::Iconv)
endif()
target_sources(os PRIVATE ${os_sources})
target_compile_definitions(os PRIVATE FLAPRACE_VERSION="${PROJECT_VERSION}")
