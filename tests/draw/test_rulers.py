import numpy as np
import pytest
from lecture_checks import MARKUP, blobs

from linclass.draw import PLOT, bounds
from linclass.draw.faults import layout_faults
from linclass.draw.space.data_space import Space

NAMED = {"features": (*MARKUP["features"], "mass_g")}
SETS = {
    "plain": blobs(30, 2.3, d=3),
    "units": blobs(
        30, 2.3, d=3, stretch=(0.02, 7, 900), shift=(0, 40, 4000), **NAMED
    ).standardized(),
}


@pytest.mark.parametrize("name", SETS)
@pytest.mark.parametrize("axis", range(3))
def test_seen_flat_each_number_is_level_with_its_value(name, axis):
    data = SETS[name]
    space = Space(data, PLOT)
    rulers = space.look(space.facing(axis)).rulers
    for way, column in enumerate(np.delete(range(3), axis)):
        numbers = [
            text
            for text, k in zip(rulers.texts[: rulers.count], rulers.axis, strict=False)
            if k == column and len(text[0].points)
        ]
        assert len(numbers) > 1
        for text in numbers:
            point = np.full(3, float(text.content.replace("−", "-")))
            point = data.scaling.apply(point[None])[0] if data.scaling else point
            assert bounds(text).center[way] == pytest.approx(space.to_frame(point)[way])


@pytest.mark.parametrize("name", SETS)
@pytest.mark.parametrize("axis", range(3))
def test_nothing_collides_in_flight(name, axis):
    space = Space(SETS[name], PLOT)
    space.look(space.facing(axis))
    for view in (space.orbit(24), space.orbit(60, 17)):
        flight = space.fly(view)
        for t in np.linspace(0, 1, 15):
            flight.interpolate(t)
            assert not list(layout_faults([space.rulers]))
