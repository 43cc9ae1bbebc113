"""From a pack to pages.

`parts` says what each block prints, in the styled text of `content`, and sets it in lines and rows
of known size with `measure`. `packing` shares the measured blocks out over columns and pages.
`output` has WeasyPrint draw them, and reads the PDF back.
"""
