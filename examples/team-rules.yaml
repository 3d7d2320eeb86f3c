# A team's own rules. Try: benchlint check complete.yaml --rules team-rules.yaml
rules:
  - id: TEAM.MIN_STEPS
    when: $.robustness.adversarial
    if: enabled != false
    assert: steps >= 50
    level: error
    title: Attacks take at least 50 steps
    message: "{steps} steps are fewer than the team's 50"
    reason: Our models show gradient masking below 50 steps.
    fix: {value: 50}
    examples:
      pass: [{robustness: {adversarial: {steps: 100}}}]
      fail: [{robustness: {adversarial: {steps: 20}}}]
