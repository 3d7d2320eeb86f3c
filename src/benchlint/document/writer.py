"""Data as YAML, for showing to a person."""

from io import StringIO

from ruamel.yaml import YAML


def as_yaml(data: object) -> str:
    yaml = YAML(typ="safe", pure=True)
    yaml.width = 100
    yaml.indent(mapping=2, sequence=4, offset=2)
    yaml.representer.sort_base_mapping_type_on_output = False
    yaml.dump(data, text := StringIO())
    return text.getvalue()
