"""One builder per sheet. They describe cells and formulas; xlsx/ writes them."""
