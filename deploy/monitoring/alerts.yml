# Prometheus alert rules for Flaprace. List this file under rule_files, and scrape the server as the job "flaprace".
groups:
  - name: flaprace
    rules:
      - alert: FlapraceDown
        expr: up{job="flaprace"} == 0
        for: 2m
        labels: {severity: critical}
        annotations: {summary: "{{ $labels.instance }} does not answer. See whether it runs, and read its log."}

      - alert: FlapraceRestarting
        expr: changes(flaprace_start_time_seconds[30m]) >= 3
        labels: {severity: warning}
        annotations: {summary: "{{ $labels.instance }} keeps restarting. Its log says why."}

      - alert: FlapraceCannotSave
        expr: flaprace_store_condition{condition!="well"} == 1
        for: 1m
        labels: {severity: critical}
        annotations: {summary: "{{ $labels.instance }} cannot save runs: {{ $labels.condition }}."}

      - alert: FlapraceSavesStuck
        expr: min_over_time(flaprace_store_saves_waiting[3m]) > 0 and rate(flaprace_store_commit_seconds_count[3m]) == 0
        for: 1m
        labels: {severity: critical}
        annotations: {summary: "Saves are waiting on {{ $labels.instance }}, and none is being written."}

      - alert: FlapraceRunsLost
        expr: increase(flaprace_runs_lost_total[15m]) > 0
        labels: {severity: critical}
        annotations: {summary: "{{ $labels.instance }} has lost runs, because its queue of saves was full."}

      - alert: FlapraceFilesRemoved
        expr: flaprace_store_files_condition{condition!="in_place"} == 1
        labels: {severity: critical}
        annotations: {summary: "Files of the data folder of {{ $labels.instance }} were removed. Read its log before you stop it."}

      - alert: FlapraceCheckpointsFailing
        expr: flaprace_store_wal_condition{condition!="well"} == 1
        for: 5m
        labels: {severity: warning}
        annotations: {summary: "The write-ahead log of {{ $labels.instance }} keeps growing: {{ $labels.condition }}."}

      - alert: FlapraceDiskLow
        expr: flaprace_disk_free_bytes < 1e9
        for: 10m
        labels: {severity: warning}
        annotations: {summary: "{{ $labels.instance }} has under 1 GB of disk left. Add some, or set keep-days."}

      - alert: FlapraceBackupFailing
        expr: flaprace_backup_failing == 1
        for: 45m
        labels: {severity: warning}
        annotations: {summary: "Backups of {{ $labels.instance }} keep failing. Its log says why."}

      - alert: FlapraceBackupOld
        expr: flaprace_backup_age_seconds > 1.5 * (flaprace_backup_interval_seconds > 0)
        for: 15m
        labels: {severity: critical}
        annotations: {summary: "{{ $labels.instance }} has missed a scheduled backup."}

      - alert: FlapraceTicksStopped
        expr: flaprace_report_age_seconds > 3
        labels: {severity: critical}
        annotations: {summary: "The tick loop of {{ $labels.instance }} has stopped."}

      - alert: FlapraceOverloaded
        expr: flaprace_overload_level > 0
        for: 5m
        labels: {severity: warning}
        annotations: {summary: "{{ $labels.instance }} is overloaded. Give it more workers and cores."}

      - alert: FlapraceFull
        expr: rate(flaprace_refusals_total{reason="server_full"}[5m]) > 0
        for: 10m
        labels: {severity: warning}
        annotations: {summary: "{{ $labels.instance }} is turning players away. Raise max-players."}

      - alert: FlapraceDrainStuck
        expr: flaprace_draining == 1
        for: 30m
        labels: {severity: warning}
        annotations: {summary: "{{ $labels.instance }} has been draining for half an hour. Give the drain a deadline, or cancel it."}

      - alert: FlapraceGatewayDown
        expr: flaprace_gateway_failed == 1
        labels: {severity: warning}
        annotations: {summary: "Browsers cannot play on {{ $labels.instance }}. Free its TCP port, and restart it."}

      - alert: FlapraceGatewayNearlyFull
        expr: flaprace_gateway_connections > 0.9 * flaprace_gateway_connections_limit
        for: 5m
        labels: {severity: warning}
        annotations: {summary: "{{ $labels.instance }} is running out of WebSockets. Raise max-players or ulimit -n."}

      - alert: FlapraceHttpErrors
        expr: rate(flaprace_http_responses_total{code="5xx", listener!="http"}[5m]) > 0.1
        for: 10m
        labels: {severity: warning}
        annotations: {summary: "Visitors to {{ $labels.listener }} on {{ $labels.instance }} are getting errors."}

      # The rest are for a fleet. Scrape the records service and every game node.
      - alert: FlapraceBrokerLost
        expr: flaprace_broker_connected == 0
        for: 2m
        labels: {severity: critical}
        annotations: {summary: "{{ $labels.instance }} cannot reach a broker. Its log says why."}

      - alert: FlapraceOutboxOld
        expr: flaprace_outbox_age_seconds > 120
        for: 1m
        labels: {severity: critical}
        annotations: {summary: "Runs on {{ $labels.instance }} are waiting for the records service. Keep its data folder."}

      - alert: FlapraceOutboxFailing
        expr: max_over_time(flaprace_outbox_failing[5m]) == 1
        labels: {severity: warning}
        annotations: {summary: "{{ $labels.instance }} cannot write its outbox, so a crash would lose runs. Its log says why."}

      - alert: FlapraceNodeSilent
        expr: flaprace_fleet_nodes{state="silent"} > 0
        for: 2m
        labels: {severity: warning}
        annotations: {summary: "{{ $labels.instance }} has lost touch with a game node. \"admin nodes\" names it."}

      - alert: FlapraceNoNodes
        expr: flaprace_fleet_nodes{state="ready"} == 0
        for: 2m
        labels: {severity: critical}
        annotations: {summary: "{{ $labels.instance }} knows of no game node that takes players."}
