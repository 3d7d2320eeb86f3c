"""The `assert` language: parsed, checked and compiled to closures. It knows nothing of YAML."""
