# The least that draws no finding: one shift, its metrics, the limits, and how results are reported.
robustness:
  shift_tests:
    - {name: fog, severity: [1, 3, 5]}
  metrics:
    primary: [Δ_rel, acc_robust, auc_robust]
    curves: [acc-vs-severity]
  thresholds: {drop_rel_max: 0.10, acc_robust_min: 0.80, ece_max_under_shift: 0.05}
  reporting:
    table_axes: [shift, severity, metric]
    include_ci: true
    significance: {method: bootstrap, B: 10000, alpha: 0.05, correction: Holm-Bonferroni}
metrology: {units: SI, check_dim: true}
