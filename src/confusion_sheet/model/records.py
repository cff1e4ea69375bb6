"""The rows of a log as a program gets them back, with what a reviewer has changed."""

from ..core.items import ACTUAL, GROUP, ID, NOTE, WAS, ItemTable
from .settings import Settings

Record = dict[str, str]


def records(items: ItemTable, options: Settings) -> list[Record]:
    """`was` is the actual label that the workbook was made with, where it is another now."""
    headings = {ID: "id", ACTUAL: "actual", WAS: "was"}
    others = dict(zip(items.answers, options.log_answers or ["predicted"], strict=False))
    if GROUP in items:
        others[GROUP] = options.log_group
    for name, heading in (others | items.notes | {NOTE: "note"}).items():
        while heading in headings.values():
            heading += "_"
        headings[name] = heading

    columns = (items.or_blank(name).texts() for name in headings)
    found = [dict(zip(headings.values(), row, strict=True)) for row in zip(*columns, strict=True)]
    for record in found:
        if record["was"] in ("", record["actual"]):
            del record["was"]
    return found
