"""Files of results to evidence. The only importer of DuckDB."""
