# For promtool test rules. Each alert must fire for the instance "bad", and for none of the others. A value is a minute.
rule_files: [../../deploy/monitoring/alerts.yml]
evaluation_interval: 1m
tests:
  - interval: 1m
    input_series:
      - {series: 'up{instance="bad", job="flaprace"}', values: 0x9}
      - {series: 'up{instance="restarted", job="flaprace"}', values: 1 1 1 1 0 0 1}
      - {series: 'up{instance="other", job="node"}', values: 0x9}
    alert_rule_test:
      - alertname: FlapraceDown
        eval_time: 5m
        exp_alerts:
          - exp_labels: {instance: bad, severity: critical, job: flaprace}
            exp_annotations: {summary: "bad does not answer. See whether it runs, and read its log."}

  - interval: 1m
    input_series:
      - {series: 'flaprace_start_time_seconds{instance="bad"}', values: 1 2 2 3 4 4}
      - {series: 'flaprace_start_time_seconds{instance="upgraded"}', values: 1 1 2 2 2 2}
    alert_rule_test:
      - alertname: FlapraceRestarting
        eval_time: 5m
        exp_alerts:
          - exp_labels: {instance: bad, severity: warning}
            exp_annotations: {summary: "bad keeps restarting. Its log says why."}

  - interval: 1m
    input_series:
      - {series: 'flaprace_store_condition{instance="bad", condition="disk_full"}', values: 1x5}
      - {series: 'flaprace_store_condition{instance="good", condition="well"}', values: 1x5}
      - {series: 'flaprace_store_condition{instance="brief", condition="locked"}', values: 0x4 1}
    alert_rule_test:
      - alertname: FlapraceCannotSave
        eval_time: 5m
        exp_alerts:
          - exp_labels: {instance: bad, severity: critical, condition: disk_full}
            exp_annotations: {summary: "bad cannot save runs: disk_full."}

  - interval: 1m
    input_series:
      - {series: 'flaprace_store_saves_waiting{instance="bad"}', values: 9x9}
      - {series: 'flaprace_store_commit_seconds_count{instance="bad"}', values: 5x9}
      - {series: 'flaprace_store_saves_waiting{instance="busy"}', values: 9x9}
      - {series: 'flaprace_store_commit_seconds_count{instance="busy"}', values: 0+50x9}
      - {series: 'flaprace_store_saves_waiting{instance="idle"}', values: 0x9}
      - {series: 'flaprace_store_commit_seconds_count{instance="idle"}', values: 5x9}
    alert_rule_test:
      - alertname: FlapraceSavesStuck
        eval_time: 9m
        exp_alerts:
          - exp_labels: {instance: bad, severity: critical}
            exp_annotations: {summary: "Saves are waiting on bad, and none is being written."}

  - interval: 1m
    input_series:
      - {series: 'flaprace_runs_lost_total{instance="bad"}', values: 0 0 0 2 2 2}
      - {series: 'flaprace_runs_lost_total{instance="long_ago"}', values: 2x5}
    alert_rule_test:
      - alertname: FlapraceRunsLost
        eval_time: 5m
        exp_alerts:
          - exp_labels: {instance: bad, severity: critical}
            exp_annotations: {summary: "bad has lost runs, because its queue of saves was full."}

  - interval: 1m
    input_series:
      - {series: 'flaprace_store_files_condition{instance="bad", condition="rescued"}', values: 0 1}
      - {series: 'flaprace_store_files_condition{instance="good", condition="in_place"}', values: 1 1}
    alert_rule_test:
      - alertname: FlapraceFilesRemoved
        eval_time: 1m
        exp_alerts:
          - exp_labels: {instance: bad, severity: critical, condition: rescued}
            exp_annotations: {summary: "Files of the data folder of bad were removed. Read its log before you stop it."}

  - interval: 1m
    input_series:
      - {series: 'flaprace_store_wal_condition{instance="bad", condition="held"}', values: 1x9}
      - {series: 'flaprace_store_wal_condition{instance="brief", condition="held"}', values: 0x6 1x2}
      - {series: 'flaprace_store_wal_condition{instance="good", condition="well"}', values: 1x9}
    alert_rule_test:
      - alertname: FlapraceCheckpointsFailing
        eval_time: 9m
        exp_alerts:
          - exp_labels: {instance: bad, severity: warning, condition: held}
            exp_annotations: {summary: "The write-ahead log of bad keeps growing: held."}

  - interval: 1m
    input_series:
      - {series: 'flaprace_disk_free_bytes{instance="bad"}', values: 900000000x15}
      - {series: 'flaprace_disk_free_bytes{instance="good"}', values: 1100000000x15}
    alert_rule_test:
      - alertname: FlapraceDiskLow
        eval_time: 15m
        exp_alerts:
          - exp_labels: {instance: bad, severity: warning}
            exp_annotations: {summary: "bad has under 1 GB of disk left. Add some, or set keep-days."}

  - interval: 1m
    input_series:
      - {series: 'flaprace_backup_failing{instance="bad"}', values: 1x50}
      - {series: 'flaprace_backup_failing{instance="failed_once"}', values: 0x19 1x30}
    alert_rule_test:
      - alertname: FlapraceBackupFailing
        eval_time: 50m
        exp_alerts:
          - exp_labels: {instance: bad, severity: warning}
            exp_annotations: {summary: "Backups of bad keep failing. Its log says why."}

  - interval: 1m
    input_series:
      - {series: 'flaprace_backup_age_seconds{instance="bad"}', values: 130000+60x20}
      - {series: 'flaprace_backup_interval_seconds{instance="bad"}', values: 86400x20}
      - {series: 'flaprace_backup_age_seconds{instance="late"}', values: 90000+60x20}
      - {series: 'flaprace_backup_interval_seconds{instance="late"}', values: 86400x20}
      - {series: 'flaprace_backup_age_seconds{instance="off"}', values: 900000+60x20}
      - {series: 'flaprace_backup_interval_seconds{instance="off"}', values: 0x20}
    alert_rule_test:
      - alertname: FlapraceBackupOld
        eval_time: 20m
        exp_alerts:
          - exp_labels: {instance: bad, severity: critical}
            exp_annotations: {summary: "bad has missed a scheduled backup."}

  - interval: 1m
    input_series:
      - {series: 'flaprace_report_age_seconds{instance="bad"}', values: 0 10}
      - {series: 'flaprace_report_age_seconds{instance="good"}', values: 0 0.2}
    alert_rule_test:
      - alertname: FlapraceTicksStopped
        eval_time: 1m
        exp_alerts:
          - exp_labels: {instance: bad, severity: critical}
            exp_annotations: {summary: "The tick loop of bad has stopped."}

  - interval: 1m
    input_series:
      - {series: 'flaprace_overload_level{instance="bad"}', values: 1x3 2x5}
      - {series: 'flaprace_overload_level{instance="brief"}', values: 0x7 2 2}
    alert_rule_test:
      - alertname: FlapraceOverloaded
        eval_time: 9m
        exp_alerts:
          - exp_labels: {instance: bad, severity: warning}
            exp_annotations: {summary: "bad is overloaded. Give it more workers and cores."}

  - interval: 1m
    input_series:
      - {series: 'flaprace_refusals_total{instance="bad", reason="server_full"}', values: 0+3x20}
      - {series: 'flaprace_refusals_total{instance="once", reason="server_full"}', values: 0x15 1x4}
      - {series: 'flaprace_refusals_total{instance="raided", reason="banned"}', values: 0+3x20}
    alert_rule_test:
      - alertname: FlapraceFull
        eval_time: 20m
        exp_alerts:
          - exp_labels: {instance: bad, severity: warning, reason: server_full}
            exp_annotations: {summary: "bad is turning players away. Raise max-players."}

  - interval: 1m
    input_series:
      - {series: 'flaprace_draining{instance="bad"}', values: 1x35}
      - {series: 'flaprace_draining{instance="brief"}', values: 0x24 1x10}
    alert_rule_test:
      - alertname: FlapraceDrainStuck
        eval_time: 35m
        exp_alerts:
          - exp_labels: {instance: bad, severity: warning}
            exp_annotations: {summary: "bad has been draining for half an hour. Give the drain a deadline, or cancel it."}

  - interval: 1m
    input_series:
      - {series: 'flaprace_gateway_failed{instance="bad"}', values: 1 1}
      - {series: 'flaprace_gateway_failed{instance="good"}', values: 0 0}
    alert_rule_test:
      - alertname: FlapraceGatewayDown
        eval_time: 1m
        exp_alerts:
          - exp_labels: {instance: bad, severity: warning}
            exp_annotations: {summary: "Browsers cannot play on bad. Free its TCP port, and restart it."}

  - interval: 1m
    input_series:
      - {series: 'flaprace_gateway_connections{instance="bad"}', values: 95x9}
      - {series: 'flaprace_gateway_connections_limit{instance="bad"}', values: 100x9}
      - {series: 'flaprace_gateway_connections{instance="off"}', values: 0x9}
      - {series: 'flaprace_gateway_connections_limit{instance="off"}', values: 0x9}
    alert_rule_test:
      - alertname: FlapraceGatewayNearlyFull
        eval_time: 9m
        exp_alerts:
          - exp_labels: {instance: bad, severity: warning}
            exp_annotations: {summary: "bad is running out of WebSockets. Raise max-players or ulimit -n."}

  - interval: 1m
    input_series:
      - {series: 'flaprace_http_responses_total{instance="bad", code="5xx", listener="public-http"}', values: 0+60x20}
      - {series: 'flaprace_http_responses_total{instance="probed_in_a_drain", code="5xx", listener="http"}', values: 0+60x20}
      - {series: 'flaprace_http_responses_total{instance="crawled", code="4xx", listener="public-http"}', values: 0+60x20}
    alert_rule_test:
      - alertname: FlapraceHttpErrors
        eval_time: 20m
        exp_alerts:
          - exp_labels: {instance: bad, severity: warning, code: 5xx, listener: public-http}
            exp_annotations: {summary: "Visitors to public-http on bad are getting errors."}

  - interval: 1m
    input_series:
      - {series: 'flaprace_broker_connected{instance="bad"}', values: 0x5}
      - {series: 'flaprace_broker_connected{instance="brief"}', values: 1 1 1 1 0 0}
    alert_rule_test:
      - alertname: FlapraceBrokerLost
        eval_time: 5m
        exp_alerts:
          - exp_labels: {instance: bad, severity: critical}
            exp_annotations: {summary: "bad cannot reach a broker. Its log says why."}

  - interval: 1m
    input_series:
      - {series: 'flaprace_outbox_age_seconds{instance="bad"}', values: 0+60x5}
      - {series: 'flaprace_outbox_age_seconds{instance="brief"}', values: 0 0 0 0 50 110}
    alert_rule_test:
      - alertname: FlapraceOutboxOld
        eval_time: 5m
        exp_alerts:
          - exp_labels: {instance: bad, severity: critical}
            exp_annotations: {summary: "Runs on bad are waiting for the records service. Keep its data folder."}

  - interval: 1m
    input_series:
      - {series: 'flaprace_outbox_failing{instance="bad"}', values: 0 0 0 1 0 0}
      - {series: 'flaprace_outbox_failing{instance="good"}', values: 0x5}
    alert_rule_test:
      - alertname: FlapraceOutboxFailing
        eval_time: 5m
        exp_alerts:
          - exp_labels: {instance: bad, severity: warning}
            exp_annotations: {summary: "bad cannot write its outbox, so a crash would lose runs. Its log says why."}

  - interval: 1m
    input_series:
      - {series: 'flaprace_fleet_nodes{instance="bad", state="silent"}', values: 1x5}
      - {series: 'flaprace_fleet_nodes{instance="restarted", state="silent"}', values: 0x4 1}
      - {series: 'flaprace_fleet_nodes{instance="upgrading", state="draining"}', values: 1x5}
    alert_rule_test:
      - alertname: FlapraceNodeSilent
        eval_time: 5m
        exp_alerts:
          - exp_labels: {instance: bad, severity: warning, state: silent}
            exp_annotations: {summary: "bad has lost touch with a game node. \"admin nodes\" names it."}

  - interval: 1m
    input_series:
      - {series: 'flaprace_fleet_nodes{instance="bad", state="ready"}', values: 0x5}
      - {series: 'flaprace_fleet_nodes{instance="bad", state="draining"}', values: 2x5}
      - {series: 'flaprace_fleet_nodes{instance="good", state="ready"}', values: 1x5}
      - {series: 'flaprace_fleet_nodes{instance="good", state="silent"}', values: 0x5}
    alert_rule_test:
      - alertname: FlapraceNoNodes
        eval_time: 5m
        exp_alerts:
          - exp_labels: {instance: bad, severity: critical, state: ready}
            exp_annotations: {summary: "bad knows of no game node that takes players."}
