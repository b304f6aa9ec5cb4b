"""What comes next: one what-if, a file of new rows, and the model to take away."""

import streamlit as st

from linreg.ui import current, predicting
from linreg.ui.flags import flags

flags()
model = current.model()

st.header("What if", anchor=False)
asked = predicting.what_if(model)
if model.is_series:
    st.header("The next periods", anchor=False)
    predicting.next_periods(model, asked)
st.header("Predict new rows", anchor=False)
predicting.new_rows(model)
st.header("Take it away", anchor=False)
predicting.take_away(model)
