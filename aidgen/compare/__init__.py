"""What differs between a pack and another pack, a second reading or a source document.

Each question has one answer, whoever asks it: which table is which (`tables`), which row and column
is which (`align`), and whether two cells say the same (`texts`). `verdicts` puts these together for
a source, and `packs` for two packs, once `blocks` has paired their blocks.
"""
