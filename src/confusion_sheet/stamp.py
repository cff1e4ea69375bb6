"""How the About sheet marks a workbook as ours, in any language and after any program's re-save."""

MARK = "confusion-sheet format"  # in A1, with the version in B1
FORMAT = 1
SETTINGS = ("lang", "title", "ordered", "formulas", "log_rows")  # from B2 down; the sources follow
FORMULA_STYLES = ("article", "article-r1c1", "plain")
LOG_HEADER = 3  # the row of the log's headings
