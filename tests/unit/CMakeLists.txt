foreach(folder common/base common/model common/net common/sim common/wire server/admin server/app server/store server/web
               server/gateway server/players client/load client/play)
    add_subdirectory(${folder})
endforeach()
if(FLAPRACE_CLIENT)
    foreach(folder audio game gfx hosting race_view screens userdata)
        add_subdirectory(client/${folder})
    endforeach()
endif()
