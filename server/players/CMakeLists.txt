flaprace_part(players shard_directory shards store_api)
