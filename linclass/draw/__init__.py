"""Mobjects that show a record, and the animations that move them."""

from linclass.draw import outline
from linclass.draw.charts.gauges import Gauges, Measure
from linclass.draw.charts.marker import Marker
from linclass.draw.charts.meters import Meter, SettingMeter
from linclass.draw.charts.series import Bars, Series
from linclass.draw.charts.slider import Slider
from linclass.draw.motion import Draw, Fade, Hide, Pulse, Show, Slide, Swap, Tween, blend, phase
from linclass.draw.plot.axes import Axes
from linclass.draw.plot.axis import Axis
from linclass.draw.plot.data_plot import Plot
from linclass.draw.plot.learner import ORIGIN, Learner, arrow_scale
from linclass.draw.plot.legend import Legend
from linclass.draw.plot.linear import Arrow, Boundary, Span, Street, right_angle
from linclass.draw.plot.notices import BoundaryNotice
from linclass.draw.plot.numbering import PointNumbers
from linclass.draw.plot.points import Mistakes, Points, Rings, Spotlight
from linclass.draw.plot.regression import TargetPlot, Tube
from linclass.draw.plot.solution import Slack, SupportRings, Weights
from linclass.draw.shape import Shape, View, bounds, set_visibility
from linclass.draw.signals import Parameter, Signal, derived
from linclass.draw.style import (
    BODY,
    LARGE,
    PANEL,
    PLOT,
    SMALL,
    STAGE,
    TINY,
    Box,
    Layer,
    class_color,
)
from linclass.draw.text.formula import (
    Formula,
    Highlight,
    Note,
    Outline,
    Readout,
    Strike,
    number,
    vector,
)
from linclass.draw.text.table import Table
from linclass.draw.text.typeset import quoted
from linclass.draw.text.words import Number, Question, Words, row, stack
