"""What surrounds a spec: config, the files to check, and the baseline."""
