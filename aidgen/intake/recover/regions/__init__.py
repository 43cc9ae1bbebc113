"""Where a page's tables are."""

from aidgen.intake.recover.regions.find import table_regions
from aidgen.intake.recover.regions.region import TITLE

__all__ = ["TITLE", "table_regions"]
