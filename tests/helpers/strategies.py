"""Random matrices for property tests."""

from hypothesis import strategies as st

from confusion_sheet import ConfusionMatrix

from .books import AWKWARD


@st.composite
def matrices(
    draw, names=(*AWKWARD, "Total", "two words", "_x000D_", "Recall"), most=6, largest=10**12
):
    chosen = draw(st.lists(st.sampled_from(names), min_size=2, max_size=most, unique=True))
    count = (
        st.sampled_from([0, 0, 1, 2]) | st.integers(0, min(50, largest)) | st.integers(0, largest)
    )
    row = st.lists(count, min_size=len(chosen), max_size=len(chosen))
    return ConfusionMatrix(chosen, draw(st.lists(row, min_size=len(chosen), max_size=len(chosen))))
