from aidgen.checks.predictions import compare_figures as compare_figures
