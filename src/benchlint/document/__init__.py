"""YAML text to plain data, with the place of every key and value. The only importer of ruamel."""
