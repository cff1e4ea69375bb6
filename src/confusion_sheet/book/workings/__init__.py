"""The steps of the calculation behind the sheets."""
