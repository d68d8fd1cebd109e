# Writes OUTPUT, the table that assets.h declares, from the folder ASSETS and the file FONT.

set(art icon ui/logo ui/survival ui/sprint ui/feast ui/daily ui/maze ui/trophy world/cloud world/sun
        world/hills world/town world/bushes world/ground world/pipe world/pipe_cap)
set(hats crest cap bobble daisy party top_hat viking wizard)
# Light, middle and dark. The first is the one that the bird is drawn in.
set(plumages ffee8c,ffd23f,f59e1b ff9c94,f5494f,c22945 93c5ff,3f8af5,2a5bcb ffcfe6,ff8fc4,e25a9e
             b4fbe0,47ddb0,1ca58c d3b2ff,9f68f0,6f40c4 ffc58a,ff9035,e05e1a c9f6ff,68daf7,2ea5d6)

set(source "#include \"server/web/assets.h\"\n")
set(rows "")

macro(add_asset name type hex)
    string(MAKE_C_IDENTIFIER "asset_${name}" array)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
    string(APPEND source "static const uint8_t ${array}[] = {${bytes}};\n")
    string(APPEND rows "    {\"${name}\", \"${type}\", ${array}, sizeof ${array}},\n")
endmacro()

macro(add_file name type path)
    file(READ "${path}" hex HEX)
    add_asset(${name} "${type}" "${hex}")
endmacro()

# Stacks a bird's parts into one picture, in one plumage.
macro(add_bird name eye plumage)
    set(svg "")
    foreach(part body wing_level ${eye})
        file(READ "${ASSETS}/bird/${part}.svg" layer)
        string(APPEND svg "${layer}")
    endforeach()
    list(GET plumages 0 drawn)
    string(REPLACE "," ";" drawn "${drawn}")
    string(REPLACE "," ";" wanted "${plumage}")
    foreach(from to IN ZIP_LISTS drawn wanted)
        string(REPLACE "#${from}" "#${to}" svg "${svg}")
    endforeach()
    string(HEX "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 120 120\">${svg}</svg>" hex)
    add_asset(${name} image/svg+xml "${hex}")
endmacro()

add_file(site.css "text/css; charset=utf-8" "${ASSETS}/web/site.css")
add_file(download.svg image/svg+xml "${ASSETS}/web/download.svg")
if(FONT)
    add_file(font.ttf font/ttf "${FONT}")
endif()
foreach(path IN LISTS art)
    get_filename_component(name ${path} NAME)
    add_file(${name}.svg image/svg+xml "${ASSETS}/${path}.svg")
endforeach()
foreach(hat IN LISTS hats)
    list(FIND hats ${hat} index)
    add_file(hat-${index}.svg image/svg+xml "${ASSETS}/hats/${hat}.svg")
endforeach()
foreach(plumage IN LISTS plumages)
    list(FIND plumages ${plumage} index)
    add_bird(bird-${index}.svg eye ${plumage})
endforeach()
list(GET plumages 0 plumage)
add_bird(bird-crashed.svg eye_dead ${plumage})

list(LENGTH hats hat_count)
list(LENGTH plumages plumage_count)
file(WRITE "${OUTPUT}" "${source}const Asset ASSETS[] = {\n${rows}};
const size_t ASSET_COUNT = sizeof ASSETS / sizeof ASSETS[0];
const uint32_t ASSET_HATS = ${hat_count};
const uint32_t ASSET_PLUMAGES = ${plumage_count};
")
