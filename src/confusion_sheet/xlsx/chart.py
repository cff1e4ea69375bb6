"""Bar charts. The report's bars lie flat, so that long names stay readable."""

from openpyxl.chart import BarChart
from openpyxl.chart.axis import ChartLines
from openpyxl.chart.data_source import (
    AxDataSource,
    NumData,
    NumDataSource,
    NumRef,
    NumVal,
    StrData,
    StrRef,
    StrVal,
)
from openpyxl.chart.series import Series, SeriesLabel
from openpyxl.chart.shapes import GraphicalProperties
from openpyxl.drawing.line import LineProperties
from openpyxl.drawing.spreadsheet_drawing import AnchorMarker, TwoCellAnchor

from ..book.draft import Chart, Run
from ..book.scope import Scope
from . import theme
from .cells import escaped


def draw(spec: Chart, scope: Scope, runs: dict[str, Run]) -> BarChart:
    chart = BarChart(barDir="col" if spec.upright else "bar", gapWidth=50, varyColors=False)
    chart.roundedCorners = False
    # Previews draw from the caches and calculate nothing.
    names = [StrVal(i, escaped(str(name))) for i, name in enumerate(runs[spec.categories].values)]
    categories = StrRef(scope[spec.categories].reference(), StrData(len(names), names))
    for index, ((key, legend), colour) in enumerate(
        zip(spec.series.items(), theme.SERIES, strict=True)
    ):
        points = [
            NumVal(i, v=v)
            for i, v in enumerate(runs[key].values)
            if isinstance(v, float) and v == v
        ]
        values = NumRef(scope[key].reference(), NumData("0.0%", len(names), points))
        chart.series.append(
            Series(
                idx=index,
                order=index,
                tx=SeriesLabel(v=legend),
                cat=AxDataSource(strRef=categories),
                val=NumDataSource(numRef=values),
                spPr=GraphicalProperties(solidFill=colour),
            )
        )

    classes, rates = chart.x_axis, chart.y_axis
    classes.delete = rates.delete = False  # or Excel hides both axes
    classes.tickLblSkip = 1
    rates.scaling.min = 0
    rates.scaling.max = 1
    rates.majorUnit = 0.2
    if spec.upright:
        classes.axPos = "b"
    else:
        classes.scaling.orientation = "maxMin"
        rates.axPos = "t"
    rates.number_format = "0%"
    rates.majorGridlines = ChartLines(GraphicalProperties(ln=LineProperties(solidFill=theme.RULE)))
    chart.legend.position = "t"
    chart.legend.overlay = False
    chart.graphical_properties = GraphicalProperties(ln=LineProperties(noFill=True))
    area = spec.area
    corners = (
        AnchorMarker(col=area.left - 1, row=area.top - 1),
        AnchorMarker(col=area.right, row=area.bottom),
    )
    chart.anchor = TwoCellAnchor(_from=corners[0], to=corners[1])
    return chart
