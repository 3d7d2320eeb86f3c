# The spec behind `results.csv`. Try: benchlint gate spec.yaml results.csv --report report.html
robustness:
  shift_tests:
    - {name: snr_drop, severity: [3, 6, 9, 12], unit: dB, noise: gaussian, seed: 7, position: before_norm}
    - {name: spec_notch, bands: [[0.1, 0.3], [0.3, 0.5], [0.6, 0.7]], unit: fraction, mask: zero}
  natural_shifts:
    axes: [device]
    splits: [test]
    coverage:
      device: {phone: 2000, tablet: 2000}
  adversarial:
    enabled: true
    threat_model: whitebox
    norm: Linf
    epsilon: 4/255
    epsilons: [0, 1/255, 2/255, 4/255, 8/255]
    steps: 100
    restarts: 1
    targeted: false
  metrics:
    primary: [Δ_rel, acc_robust, auc_robust]
    curves: [acc-vs-ε, acc-vs-SNR, acc-vs-mask]
  thresholds:
    drop_rel_max: 0.10
    acc_robust_min: 0.80
    ece_max_under_shift: 0.05
    overrides:
      - {shift: adversarial, drop_rel_max: 0.25, acc_robust_min: 0.70, ece_max_under_shift: 0.10}
  reporting:
    table_axes: [shift, severity, metric]
    include_ci: true
    significance: {method: bootstrap, B: 10000, alpha: 0.05, correction: Holm-Bonferroni}
metrology:
  units: SI
  check_dim: true
