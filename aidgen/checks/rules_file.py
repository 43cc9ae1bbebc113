from aidgen.checks.runner import rules_file as rules_file
