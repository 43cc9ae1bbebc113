"""The sheet's spacing, in em. Measuring and the stylesheet both read it from here."""

LINE = 1.2
BLOCK_GAP = 1.0
GUTTER = 1.2
PART_GAP = 0.25
FOLD_GAP = 1.0
MARKER_GAP = 0.5
LEAST_HANG = 2.3  # of a key or a list of modifiers, so that those of one block line up
CALLOUT_GAP = 0.25  # the part of an open question's padding that lies outside its tint

BAR_X, BAR_Y = 0.5, 0.2
CELL_X, CELL_Y = 0.45, 0.19

MARK_SCALE, MARK_GAP = 0.9, 0.15
CHIP_X = 0.45

# The padding of each kind of paragraph: above, below, and at either side.
PADDING = {
    "text": (0.15, 0.15, 0.1),
    "item": (0.08, 0.08, 0.1),
    "entry": (0.06, 0.06, 0.1),
    "card": (0.14, 0.14, 0.1),
    "subhead": (0.25, 0.08, 0.1),
    "phase": (0.2, 0.2, 0.1),
    "notice": (0.28, 0.1, 0.1),
    "note": (0.05, 0.05, 0),
    "question": (0.3 + CALLOUT_GAP, 0.3, 0.55),
}

# How much each may grow, to bring a column down to the foot of the page.
ROW_STRETCH = 0.9
PARA_STRETCH = 0.3
GAP_STRETCH = 1.0
