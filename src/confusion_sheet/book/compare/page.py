"""The Compare sheet: a page with the headline and the tables, and beside it the list of tabs."""

from ...core.labels import display_width
from ...figures.phrases import lines as in_lines
from ...figures.phrases import when
from ...figures.spelling import say
from ...model.findings import about_rows
from ..draft import Draft, Page, Rule, lines
from ..expressions import title_or
from ..sheets import status
from ..tab import Tab
from . import list_cells
from .lines import COLOURED, HEADING, ONE_PAGE, TOTAL, Lines
from .tab_list import TabList

_HEADLINE, _TOP = 4, 5  # rows
_ROW_HEIGHT = 13.5
# Each with its width and its style.
_COLUMNS = {
    "name": (18, "line_left"),
    "count": (12, "line_right"),
    "value": (7.5, "line_strong"),
    "range": (13, "line_quiet"),
    "scale": (17, "line_indented"),
    "gap": (18, "line_right"),
    "verdict": (15, "line_centre"),
    "target": (16, "line_centre"),
    "kappa": (6.5, "line_right"),
}
LAST = len(_COLUMNS)


def build(lead: Tab, listing: TabList, shown: Lines) -> Draft:
    sheet = lead.draft("compare")
    widths = {key: width for key, (width, _) in _COLUMNS.items()}
    widest = max(map(display_width, [lead.longest_name, *listing.verdicts.names]))
    widths["name"] = min(max(widest, widths["name"]), 21)
    sheet.set_widths(*widths.values())

    title = lead.options.title
    usual_title = listing.words["title"]
    sheet.cell(2, 1, title or usual_title, "title", title_or(usual_title), to=LAST)
    sheet.heights[2] = 26 * lines(title, sheet.width(1, LAST) * 0.6) + 4
    _headline(sheet, listing)

    hidden = list_cells.add(sheet, listing, LAST + 2)
    _tables(sheet, shown, hidden)
    foot = _TOP + shown.rows
    _notes(sheet, listing, shown, foot)
    sheet.page = Page(tall=int(shown.rows == ONE_PAGE), area=sheet.area(2, 1, foot, LAST))
    return sheet


def _headline(sheet: Draft, listing: TabList) -> None:
    headline = in_lines(*listing.verdicts.headline)
    problems = say(
        listing.text["matrix"]["problems"], count="[list_problems]", first="[list_message]"
    )
    bad_target = say(listing.text["sentences"]["bad_settings"])
    bad_settings = f'IF([bad_positive]>0,[positive_message],IF([bad_settings]>0,{bad_target},""))'
    formula = f'{bad_settings}&IF([bad_settings]>0,CHAR(10),"")&{headline.formula}'
    formula = f"IF([list_problems]>0,{problems},{formula})"
    value = headline.value.item()
    area = sheet.cell(_HEADLINE, 1, value, "verdict", formula, to=LAST)
    # A row cannot grow by formula, so it has room for more to be said.
    room = "\n" * (3 if listing.comparison.different_items else 6)
    sheet.fit(_HEADLINE, sheet.width(1, LAST) - 2, value + "\n", room)
    status.turn_red(sheet, listing.text, area)


def _tables(sheet: Draft, shown: Lines, hidden: int) -> None:
    """From the column `hidden` on, each row holds its line's number and its looks."""
    flow = shown.flow
    flow.place(sheet, _TOP, shown.rows, hidden)
    sheet.heights |= dict.fromkeys(range(_TOP, _TOP + shown.rows), _ROW_HEIGHT)
    areas = {
        key: flow.show(key, column, style)
        for column, (key, (_, style)) in enumerate(_COLUMNS.items(), 1)
    }
    flow.show("kind", hidden + 1, "working")
    for column, key in enumerate(COLOURED, hidden + 2):
        flow.show(f"{key}_colour", column, "working")
        for verdict, look in (1, "right_1"), (-1, "wrong_0"):
            sheet.rules.append(Rule(areas[key], f"[@page_{key}_colour_shown]={verdict}", look))
    whole = areas["name"]._replace(right=LAST)
    for kind, look in (HEADING, "heading"), (TOTAL, "total"):
        sheet.rules.append(Rule(whole, f"[@page_kind_shown]={kind}", look))


def _notes(sheet: Draft, listing: TabList, shown: Lines, row: int) -> None:
    words = listing.words
    fixed = [*about_rows(listing.comparison.origin, listing.text), words["reading"]]
    notes = in_lines(
        *listing.notes(),
        when(shown.is_cut, words["cut"]),
        *(when(listing.verdicts.comparisons > 0, note) for note in fixed),
    )
    value = notes.value.item()
    sheet.cell(row, 1, value, "page_note", notes.formula, to=LAST)
    sheet.fit(row, sheet.width(1, LAST), value + "\n", "\n".join(["", *fixed]), scale=0.85)
