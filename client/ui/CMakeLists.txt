flaprace_require(qrencode libqrencode)
flaprace_part(ui input play PkgConfig::qrencode)
