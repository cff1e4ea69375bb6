"""A workbook of groups or of models: the Compare sheet, and how it reaches the tabs it lists."""
