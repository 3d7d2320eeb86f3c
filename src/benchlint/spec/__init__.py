"""What a spec is: the pydantic models, and the findings for data that does not fit them."""
