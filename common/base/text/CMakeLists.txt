flaprace_require(utf8proc libutf8proc)
flaprace_part(text PkgConfig::utf8proc)
