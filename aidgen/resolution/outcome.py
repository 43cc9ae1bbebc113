from aidgen.resolution.lookup import outcome as outcome
