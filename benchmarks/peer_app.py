"""What the app is timed against: an empty page with one control, and with ?frames Plotly's own animation."""

import streamlit as st

st.text(f"chose {st.sidebar.selectbox('Choice', ['first', 'second'])}")

if "frames" in st.query_params:
    import numpy as np

    line, path = np.linspace(-1, 1, 51), 0.97 ** np.arange(120)
    x, y = np.random.default_rng(0).normal(size=(2, 2000))

    def moving(step):
        way = path[: step + 1]
        return [
            {"type": "scatter3d", "x": way, "y": way, "z": 2 * way**2},
            {"x": [-3, 3], "y": [way[-1], -way[-1]]},
        ]

    still = [
        {"type": "surface", "x": line, "y": line, "z": line**2 + line[:, None] ** 2},
        {"x": x, "y": y, "mode": "markers"},
    ]
    play = {
        "label": "Play",
        "method": "animate",
        "args": [None, {"frame": {"duration": 0}, "transition": {"duration": 0}}],
    }
    layout = {
        "scene": {"domain": {"x": [0, 0.5]}},
        "xaxis": {"domain": [0.55, 1]},
        "updatemenus": [{"type": "buttons", "buttons": [play]}],
    }
    frames = [{"data": moving(step), "traces": [0, 1]} for step in range(120)]
    st.plotly_chart({"data": moving(0) + still, "layout": layout, "frames": frames})
