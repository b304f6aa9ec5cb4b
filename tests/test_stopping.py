import pytest

import linreg
from linreg.stopping import stopped_by
from tests.support import fit_all, random_frame

FRAME = random_frame()


def give_up():
    raise KeyboardInterrupt


@pytest.mark.parametrize(
    "work",
    [
        lambda model: model.stability(),
        lambda model: model.by_strength(),
        lambda model: model.refit(solver="batch"),
        lambda model: linreg.search(FRAME, "y"),
    ],
)
def test_long_work_can_be_given_up_and_done_later(work):
    model = fit_all(FRAME, penalty="lasso", strength=0.1)
    with pytest.raises(KeyboardInterrupt), stopped_by(give_up):
        work(model)
    assert work(model) is not None
