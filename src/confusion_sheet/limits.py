"""Every limit, with its reason. docs/commands.md lists them for users."""

CLASSES = 16_000  # a sheet has 16,384 columns
NAME_LENGTH = 255  # the longest text that Excel's lists and text functions all accept
CELL_LENGTH = 32_767
ROW_HEIGHT = 409  # points; Excel's most
TOTAL = 10**15  # exclusive; Excel keeps 15 digits
FILLED_CELLS = 5_000_000  # non-zero counts; keeps a workbook that we write under UNPACKED_BYTES

SHARES_CLASSES = 50  # two formulas per pair of classes, recalculated on every edit
LOG_CLASSES = 100  # every entry recalculates one cell per pair of classes
LOG_ROWS = 20_000
LOG_ANSWERS = 10  # columns, each with two formulas in every row
LOG_GROUPS = 12  # that a log has room for, unless it is made with more
TABS = 100  # a cell of the total has a term for each, and a formula 8,192 characters
GROUP_CLASSES = 100  # every pair of classes has a formula in the total
GROUP_CELLS = 100_000  # groups times classes squared, all fetched on every edit
MODEL_ROWS = 5_000  # models times classes, likewise
CHOSEN_CLASSES = 500  # positive, or left out of the means: one formula joins their names
REPORT_CLASSES = 40  # the most bars that fit a page

UNPACKED_BYTES = 300 * 2**20
TABLE_CELLS = (
    120_000_000  # rows times columns of another tool's matrix: 10,000 classes and their margins
)
SHEET_CELLS = 12_000_000  # rows times columns, where calamine holds a sheet at 32 bytes a cell
LINE_LENGTH = 2**23  # characters in a line of text


def log_rows_for(items: int) -> int:
    """With some to spare."""
    return min(items + max(100, items // 10), LOG_ROWS)
