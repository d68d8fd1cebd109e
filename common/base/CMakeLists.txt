flaprace_require(utf8proc libutf8proc)
flaprace_part(base PkgConfig::utf8proc Threads::Threads)

# Every call into the operating system is in this one folder.
file(GLOB os_sources CONFIGURE_DEPENDS posix/*.c)
target_sources(base PRIVATE ${os_sources})
target_compile_definitions(base PRIVATE _GNU_SOURCE _DARWIN_C_SOURCE FLAPRACE_VERSION="${PROJECT_VERSION}")
