- id: benchlint
  name: benchlint
  description: Check the robustness and metrology block of ML benchmark specs.
  entry: benchlint check --skip-unrelated --force-exclude
  language: python
  types_or: [yaml, json]
  # benchlint spreads the files over the cores itself.
  require_serial: true

- id: benchlint-fix
  name: benchlint --fix
  description: Apply benchlint's safe fixes, then check.
  entry: benchlint check --fix --skip-unrelated --force-exclude
  language: python
  types_or: [yaml, json]
  require_serial: true
