# Prometheus alert rules. They expect job="pressmark", and tell installations apart by `namespace`.
groups:
  - name: pressmark
    rules:
      - alert: PressmarkCallsFailing
        expr: >-
          sum by (namespace) (rate(pressmark_calls_total{code=~"UNAVAILABLE|INTERNAL|DATA_LOSS"}[5m]))
          / sum by (namespace) (rate(pressmark_calls_total[5m])) > 0.05
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: Over 5% of calls fail on the server's side. Run `pressmark doctor`.
      - alert: PressmarkSearchSlow
        expr: >-
          histogram_quantile(0.95, sum by (namespace, le)
          (rate(pressmark_call_seconds_bucket{method="SearchService.Search"}[5m]))) > 1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: One search in twenty takes over a second. Look at the CPU of the API and of OpenSearch.
      - alert: PressmarkSearchWithoutModel
        expr: sum by (namespace) (rate(pressmark_search_fallbacks_total[5m])) > 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Searches answer without the embedder or the reranker. The API's log says why.
      - alert: PressmarkBacklogOld
        expr: max by (namespace) (pressmark_backlog_age_seconds) > 1800
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: An upload has waited for half an hour. Add workers, or look for failing steps.
      - alert: PressmarkPurgeLate
        expr: max by (namespace) (pressmark_purge_backlog_age_seconds) > 900
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: A deleted document is still stored after 15 minutes. Its job names the store that fails.
      - alert: PressmarkStepsFailing
        expr: >-
          sum by (namespace) (rate(pressmark_steps_total{outcome="failed"}[5m]))
          / sum by (namespace) (rate(pressmark_steps_total[5m])) > 0.2
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Over a fifth of the workers' steps fail and are tried again. Their log says why.
      - alert: PressmarkNoWorker
        expr: count by (namespace) (up{job="pressmark"}) unless count by (namespace) (pressmark_backlog_documents)
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: No worker is running and reading the catalog, so nothing is indexed or erased.
      # An API that cannot start fails no call that it could count.
      - alert: PressmarkProcessDown
        expr: min by (namespace, instance) (avg_over_time(up{job="pressmark"}[5m])) < 0.8
        for: 10m
        labels: {severity: critical}
        annotations:
          summary: A process keeps stopping, or Prometheus may not reach it. Read its log, and run `pressmark doctor`.
      # From kube-state-metrics.
      - alert: PressmarkBackupFailing
        expr: >-
          count by (namespace) (kube_cronjob_status_last_schedule_time{cronjob=~".*pressmark.*-backup"}
          unless kube_cronjob_status_last_schedule_time <= kube_cronjob_status_last_successful_time)
        for: 3h
        labels: {severity: warning}
        annotations:
          summary: No scheduled backup has succeeded for three hours since one was due. Read its job's log.
      - alert: PressmarkReviewsPilingUp
        expr: max by (namespace) (min_over_time(pressmark_held_documents[1d])) > 100
        for: 1d
        labels: {severity: info}
        annotations:
          summary: Over 100 documents have waited for reviewers all day.
