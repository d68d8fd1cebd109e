flaprace_part(gateway http server websocket)
