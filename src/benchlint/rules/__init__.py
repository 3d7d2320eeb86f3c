"""Rule files: loaded, compiled and run. The only importer of jsonpath-ng."""
