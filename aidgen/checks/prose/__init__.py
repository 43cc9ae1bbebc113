"""A card's prose against its rule book.

`mentions` reads the figures of a sentence, `card` and `book` cut the two sides into sentences,
`likeness` and `judge` pair their figures, `findings` says what came of it, and `slips`
serves the audit.
"""
