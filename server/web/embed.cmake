# Writes OUTPUT, the table that assets.h declares, from the folder ASSETS and the file FONT.

set(art icon ui/logo ui/survival ui/sprint ui/feast ui/daily ui/maze ui/trophy ui/play world/cloud world/sun
        world/hills world/town world/bushes world/ground world/pipe world/pipe_cap awards/egg)
# These three are in the order of a Look's numbers, and trails begin at 1.
set(hats crest cap top_hat party viking bobble wizard daisy aviator chef explorer pirate halo laurel)
set(trails sparks leaves stars hearts bubbles rainbows)
# Light, middle and dark. The first is the one that the art is drawn in.
set(plumages ffee8c,ffd23f,f59e1b ff9c94,f5494f,c22945 93c5ff,3f8af5,2a5bcb ffcfe6,ff8fc4,e25a9e
             b4fbe0,47ddb0,1ca58c d3b2ff,9f68f0,6f40c4 ffc58a,ff9035,e05e1a ffffff,eef2fa,b3bfda
             e6fb9a,b0e035,74ae1e ddae85,ad7449,7d4a2e c9f6ff,68daf7,2ea5d6 9a9fc4,61658f,434469)

set(source "#include \"server/web/assets.h\"\n#include \"common/model/look.h\"\n")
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

# Stacks the drawings that follow into one square picture, in one plumage.
macro(add_coloured name size plumage)
    set(svg "")
    foreach(part ${ARGN})
        file(READ "${ASSETS}/${part}.svg" layer)
        string(APPEND svg "${layer}")
    endforeach()
    list(GET plumages 0 drawn)
    string(REPLACE "," ";" drawn "${drawn}")
    string(REPLACE "," ";" wanted "${plumage}")
    foreach(from to IN ZIP_LISTS drawn wanted)
        string(REPLACE "#${from}" "#${to}" svg "${svg}")
    endforeach()
    string(HEX "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 ${size} ${size}\">${svg}</svg>" hex)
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
    if(index GREATER 0)
        add_file(hat-${index}.svg image/svg+xml "${ASSETS}/hats/${hat}.svg")
    endif()
endforeach()
set(index 0)
foreach(trail IN LISTS trails)
    math(EXPR index "${index} + 1")
    add_file(trail-${index}.svg image/svg+xml "${ASSETS}/trails/${trail}.svg")
endforeach()
foreach(plumage IN LISTS plumages)
    list(FIND plumages ${plumage} index)
    add_coloured(bird-${index}.svg 120 ${plumage} bird/body bird/wing_level bird/eye)
    add_coloured(crest-${index}.svg 120 ${plumage} hats/crest)
    add_coloured(tier-${index}.svg 48 ${plumage} awards/tier)
endforeach()
list(GET plumages 0 plumage)
add_coloured(bird-crashed.svg 120 ${plumage} bird/body bird/wing_level bird/eye_dead)
add_coloured(medal-gold.svg 48 ${plumage} awards/medal)
add_coloured(medal-silver.svg 48 ffffff,d9e0f0,9aa6c4 awards/medal)
add_coloured(medal-bronze.svg 48 f3bd8c,cf8a52,9c5f30 awards/medal)
add_coloured(medal-none.svg 48 fff8e6,fff8e6,dccba6 awards/medal)

list(LENGTH trails trail_count)
list(LENGTH hats hat_count)
list(LENGTH plumages plumage_count)
file(WRITE "${OUTPUT}" "${source}const Asset ASSETS[] = {\n${rows}};
const size_t ASSET_COUNT = sizeof ASSETS / sizeof ASSETS[0];
_Static_assert(${hat_count} == BIRD_HATS && ${trail_count} + 1 == BIRD_TRAILS && ${plumage_count} == BIRD_COLOURS,
               \"embed.cmake lists every hat, trail and colour\");
")
