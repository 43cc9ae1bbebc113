"""The live preview.

`render` turns the pack into pictures and findings, `studio` notices saves and keeps each view up to
date, and `server` hands the views to the page in templates/preview/.
"""
