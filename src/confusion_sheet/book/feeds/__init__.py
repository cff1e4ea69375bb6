"""Where the counts of a matrix tab come from: a person's hands, or formulas."""
