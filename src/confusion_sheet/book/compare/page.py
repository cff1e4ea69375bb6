"""The Compare sheet: a page with the headline and the tables, and beside it the list of tabs."""

from ...core.labels import display_width
from ...figures.phrases import lines as in_lines
from ...figures.phrases import when
from ...figures.spelling import say
from ...model.findings import about_rows
from .. import masthead, picture
from ..draft import ColumnSpan, Draft, Page, Rule
from ..sheets import status
from ..tab import Tab
from .lines import COLOURED, HEADING, HIDDEN, ONE_PAGE, TOTAL, Lines
from .tab_list import TabList

_HEADLINE, _TOP = 4, 5  # rows
_HEIGHT = 850  # points for the headline and the tables, on a page that prints at 8 points
# Those left of the picture and right of it, each with its width and its style.
_LEFT = {
    "name": (14.5, "left"),
    "count": (11.5, "right"),
    "value": (7, "strong"),
    "range": (12.5, "quiet"),
}
_RIGHT = {
    "gap": (17.5, "right"),
    "verdict": (14, "centre"),
    "target": (14, "centre"),
    "kappa": (6, "right"),
}
_PICTURE = len(_LEFT) + 2  # its first column, after a narrow gap
_AFTER = _PICTURE + picture.CELLS
LAST = _AFTER + len(_RIGHT) - 1


def build(lead: Tab, listing: TabList, shown: Lines) -> Draft:
    sheet = lead.draft("compare")
    name, *others = (width for width, _ in _LEFT.values())
    widest = max(map(display_width, [lead.longest_name, *listing.verdicts.names]))
    sheet.set_widths(min(max(widest, name), name + 2.5), *others, 1)
    sheet.columns.append(ColumnSpan(_PICTURE, _AFTER - 1, 0.57))
    sheet.set_widths(*(width for width, _ in _RIGHT.values()), first=_AFTER)

    masthead.add(sheet, lead, 2, LAST, listing.words["title"], listing.different_items())
    _headline(sheet, listing)

    hidden = listing.add_beside_page(sheet, LAST + 2)
    _tables(sheet, shown, hidden)
    foot = _TOP + shown.rows
    _notes(sheet, listing, shown, foot)
    sheet.cursor = (2, 1)
    sheet.page = Page(
        tall=int(shown.rows <= ONE_PAGE), area=sheet.area(2, 1, foot, LAST), has_title=True
    )
    return sheet


def _headline(sheet: Draft, listing: TabList) -> None:
    headline = in_lines(*listing.verdicts.headline)

    bad_target = say(listing.text["sentences"]["bad_settings"])
    bad_settings = f'IF([bad_positive]>0,[positive_message],IF([bad_settings]>0,{bad_target},""))'
    formula = f'{bad_settings}&IF([bad_settings]>0,CHAR(10),"")&{headline.formula}'
    formula = listing.unless_invalid(formula)
    value = headline.value.item()
    area = sheet.cell(_HEADLINE, 1, value, "verdict", formula, to=LAST)
    # A row cannot grow by formula, so it has room for more to be said.
    room = "\n" * (3 if listing.comparison.different_items else 6)
    sheet.fit(_HEADLINE, sheet.width(1, LAST) - 2, value + "\n", room, scale=0.92)
    status.turn_red(sheet, listing.text, area)


def _tables(sheet: Draft, shown: Lines, hidden: int) -> None:
    """From the column `hidden` on, each row holds its line's number and its looks."""
    flow = shown.flow
    flow.place(sheet, _TOP, shown.rows, hidden)
    room = _HEIGHT - max(sheet.heights[_HEADLINE], 110)
    height = max(room * 10 // min(shown.rows, ONE_PAGE) / 10, 12)
    sheet.heights |= dict.fromkeys(range(_TOP, _TOP + shown.rows), height)
    areas = {}
    for first, columns in (1, _LEFT), (_AFTER, _RIGHT):
        for column, (key, (_, style)) in enumerate(columns.items(), first):
            areas[key] = flow.show(key, column, f"row_{style}")
    for column, key in enumerate(HIDDEN, hidden + 1):
        areas[key] = flow.show(key, column, "working")

    # The ends of a scale spill over the empty cells between them.
    drawn = flow.show("scale", _PICTURE, "picture")._replace(right=_AFTER - 1)
    sheet.fill(drawn._replace(left=_PICTURE + 1, right=_AFTER - 2), "picture")
    sheet.fill(drawn._replace(left=_PICTURE - 1, right=_PICTURE - 1), "picture")
    flow.show("scale_end", _AFTER - 1, "picture_end")
    picture.draw(sheet, drawn, areas)
    sheet.rules.append(Rule(drawn, '[@page_scale_end_shown]<>""', "scale"))

    for key in COLOURED:
        for verdict, look in (1, "right_1"), (-1, "wrong_0"):
            sheet.rules.append(Rule(areas[key], f"[@page_{key}_colour_shown]={verdict}", look))
    whole = areas["name"]._replace(right=LAST)
    for kind, look in (HEADING, "heading"), (TOTAL, "total"):
        sheet.rules.append(Rule(whole, f"[@page_kind_shown]={kind}", look))


def _notes(sheet: Draft, listing: TabList, shown: Lines, row: int) -> None:
    words = listing.words
    fixed = [
        *about_rows(listing.comparison.origin, listing.text),
        f"{words['pictures']} {words['reading']}",
    ]
    notes = in_lines(
        *listing.notes(),
        when(shown.is_cut, words["cut"]),
        *(when(listing.verdicts.comparisons > 0, note) for note in fixed),
    )
    value = notes.value.item()
    sheet.cell(row, 1, value, "page_note", notes.formula, to=LAST)
    # An empty page has room for two models' pairs and a log's unfinished rows.
    to_come = [""] * (1 if listing.comparison.different_items else 3)
    sheet.fit(row, sheet.width(1, LAST), value + "\n", "\n".join([*to_come, *fixed]), scale=0.85)
