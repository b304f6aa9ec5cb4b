"""What comes next: one what-if, a forecast, a file of new rows, and the model to take away."""

import streamlit as st

from linreg.statistics.occurring import typical_case
from linreg.ui import current, handing, predicting
from linreg.ui.flags import flags
from linreg.ui.state import session

flags()
model, origin = current.model(), session().source.origin

st.header("What if", anchor=False)
asked = predicting.what_if(model, typical_case(model.design), origin)
if model.is_series:
    st.header("The next periods", anchor=False)
    predicting.next_periods(model, asked)
handing.new_rows(model, origin, predicting.method_of(model))
handing.take_away(model, origin, predicting.method_of(model))
