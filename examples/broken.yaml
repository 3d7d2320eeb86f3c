# Mistakes that people make. `benchlint check broken.yaml --diff` shows the ones that it can fix.
robustness:
  shift_tests:
    - {name: 雾天, severity: [1..5]}
  adversarial:
    enabled: true
    threat_model: white-box
    norm: Linf
    epsilon: 8
    steps: 100
    restarts: 1
    targeted: false
  metrics:
    primary: [Δ_rel, acc_robust, auc_robust]
  thresholds:
    drop_rel_max: 0.10
    acc_robust_min: 80
    ece_max_under_shift: 0.05
  reporting:
    table_axes: [shift, severity, metric]
    inculde_ci: true
    significance: {method: bootstrap, B: 10000, alpha: 0.05, correction: holm}
metrology:
  units: SI
  check_dim: true
  performance:
    latency_ms: {p50: 5, p95: 2 s, p99: 50}
  symbols: {delay: ms}
  equations:
    - delay = ( ∫ ( n_eff * c_ref ) d ell )
