# Prometheus alerting rules. Every process reports the same figures for the queue and for quality,
# so those rules take their max. A quality measure covers the last hour, and alerts only once it
# rests on 50 cases. Its thresholds are those of src/veridict/llm/metrics.toml.
groups:
  - name: veridict-service
    rules:
      - alert: VeridictAbsent
        expr: absent(veridict_build_info)
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: No Veridict process can be scraped.
      - alert: VeridictStorageDown
        expr: veridict_part_up{part!="redis"} == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} cannot reach the {{ $labels.part }}."
      - alert: VeridictRedisDown
        expr: veridict_part_up{part="redis"} == 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} cannot reach Redis, so it counts rate limits alone."
      - alert: VeridictMetricsIncomplete
        expr: veridict_metrics_incomplete == 1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: The stored figures cannot be read, so the alerts on them are blind.
      - alert: VeridictNoWorkers
        expr: max(veridict_live_workers) == 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: No worker is alive, so nothing is being reviewed.
      - alert: VeridictQueueSlow
        expr: max(veridict_oldest_wait_seconds) > 600
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: A job has waited more than 10 minutes to start.
      - alert: VeridictJobsFailing
        expr: max(delta(veridict_jobs{status="failed"}[30m])) >= 5
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: Five or more jobs of one kind failed in 30 minutes.
      - alert: VeridictServerErrors
        expr: >-
          sum(rate(veridict_http_requests_total{status=~"5..", route=~"/api/.*"}[10m]))
          / sum(rate(veridict_http_requests_total{route=~"/api/.*"}[10m])) > 0.005
        for: 10m
        labels: {severity: critical}
        annotations:
          summary: More than 0.5% of API requests fail.
      - alert: VeridictUploadsSlow
        expr: >-
          histogram_quantile(0.99, sum by (le) (rate(
          veridict_http_request_duration_seconds_bucket{route="/api/v1/contracts/analyze"}[10m]
          ))) > 1
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: More than 1% of uploads take over a second, their transfer included.
      - alert: VeridictWebhooksAbandoned
        expr: max(delta(veridict_webhooks{state="abandoned"}[1h])) > 0
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: A webhook was given up.

  - name: veridict-tasks
    rules:
      - alert: VeridictTasksFailing
        expr: >-
          max(veridict_quality_task_success) < 0.98
          and max(veridict_quality_sample{measure="task_success"}) >= 50
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Fewer than 98% of the models' tasks get an accepted reply.
      - alert: VeridictRepliesNotJson
        expr: >-
          max(veridict_quality_json_parsed) < 0.95
          and max(veridict_quality_sample{measure="json_parsed"}) >= 50
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Fewer than 95% of the models' replies are JSON.
      - alert: VeridictLowCellConfidence
        expr: >-
          max(veridict_quality_cell_confidence) < 0.6
          and max(veridict_quality_sample{measure="cell_confidence"}) >= 50
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: The built-in jury's average confidence is below 0.60.
      - alert: VeridictRepliesSlow
        expr: >-
          max(veridict_quality_seconds_per_reply) > 5
          and max(veridict_quality_sample{measure="seconds_per_reply"}) >= 50
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: A model's reply takes more than 5 seconds on average.
      - alert: VeridictModelErrors
        expr: >-
          max(veridict_quality_api_errors) > 0.02
          and max(veridict_quality_sample{measure="api_errors"}) >= 50
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: More than 2% of requests to models fail.
      - alert: VeridictRepliesCostly
        expr: >-
          max(veridict_quality_cost_per_reply) > 0.005
          and max(veridict_quality_sample{measure="cost_per_reply"}) >= 50
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: A model's reply costs more than $0.005 on average.

  - name: veridict-votes
    rules:
      - alert: VeridictVotesUndecided
        expr: >-
          max(veridict_quality_convergence) < 0.85
          and max(veridict_quality_sample{measure="convergence"}) >= 50
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Fewer than 85% of the models' votes reach a decision.
      - alert: VeridictVotesLong
        expr: >-
          max(veridict_quality_votes_per_decision) > 8
          and max(veridict_quality_sample{measure="votes_per_decision"}) >= 50
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: A vote takes more than 8 ballots on average.
      - alert: VeridictLowVoteConfidence
        expr: >-
          max(veridict_quality_confidence) < 0.99
          and max(veridict_quality_sample{measure="confidence"}) >= 50
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: The average confidence in a decision is below 0.99.
      - alert: VeridictVotesDivergent
        expr: >-
          max(veridict_quality_divergence) > 0.05
          and max(veridict_quality_sample{measure="divergence"}) >= 50
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: The models disagree in more than 5% of votes.
      - alert: VeridictRejectionsUncorrelated
        expr: >-
          max(veridict_quality_rejection_correlation) < 0.5
          and max(veridict_quality_sample{measure="rejection_correlation"}) >= 50
        for: 10m
        labels: {severity: info}
        annotations:
          summary: Rejected replies and disagreement correlate less than 0.5.
