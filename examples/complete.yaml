# Every block of a spec, for an imagined keyword-spotting benchmark. It draws no finding.
benchmark: keyword-spotting # Other top-level keys belong to the host file and are left alone.

robustness:
  shift_tests:
    - name: snr_drop
      severity: [5, 10, 15, 20]
      unit: dB
      policy: additive-noise
      noise: pink
      seed: 42
      position: before_norm
    - name: time_jitter
      ms: [10, 25, 50]
      policy: shuffle-window
      boundary: clamp
    - name: spec_notch
      bands: [[0.1, 0.2], [0.4, 0.6]]
      unit: fraction
      mask: median
    - name: reverb
      severity: [booth, office, hall]
      x-owner: acoustics # Keys that start with x- are free anywhere.

  natural_shifts:
    axes: [device, locale]
    splits: [val, test]
    coverage:
      device: {headset: 3100, laptop: 2900}
      locale: {en-GB: 2500, en-IN: 3500}
    data_card: data-card.yaml

  adversarial:
    enabled: true
    threat_model: whitebox
    attack: pgd
    norm: Linf
    input_range: [-1, 1]
    epsilon: 0.004
    epsilons: [0, 0.001, 0.002, 0.004]
    steps: 100
    step_size: 0.0001
    restarts: 3
    targeted: false
    deployment: offline

  metrics:
    primary: [Δ_rel, acc_robust, auc_robust]
    curves: [acc-vs-ε, acc-vs-SNR, acc-vs-mask]

  thresholds:
    drop_rel_max: 0.12
    acc_robust_min: 0.82
    ece_max_under_shift: 0.06
    aggregate: worst
    overrides:
      - {shift: adversarial, drop_rel_max: 0.35, acc_robust_min: 0.60}
      - {shift: snr_drop, severity: 20, action: warn}

  reporting:
    table_axes: [shift, severity, metric]
    include_ci: true
    ece_bins: 15
    significance:
      method: bootstrap
      B: 10000
      alpha: 0.05
      correction: Holm-Bonferroni
      seed: 42

  online_consistency:
    shadow_mode: true
    window: 14d
    drift_monitors: [drift_kl, psi]
    alert_rules:
      - {name: accuracy_floor, rule: "acc_robust<0.82 for 1h30m", severity: high}
      - {name: input_drift, rule: "psi>0.2 for 6h", severity: medium}

metrology:
  units: SI
  check_dim: true
  performance:
    QPS: 900
    latency_ms: {p50: 8, p95: 0.03 s, p99: 60}
    ρ: 0.6
    net_mbps: 40
    size_bytes: 48 MiB
  symbols:
    c_ref: 343 m/s
    delay: ms
  equations:
    - delay = T_arr - ( ell / c_ref )
  path_quantities:
    - name: T_arr
      delta_form: factored
      path: gamma(ell)
      measure: d ell
      formula: T_arr = ( 1 / c_ref ) * ( ∫ n_eff d ell )
