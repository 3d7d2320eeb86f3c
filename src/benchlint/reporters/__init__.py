"""Reports and rules in the forms that people and programs read."""
