from aidgen.resolution.lookup import Plan as Plan
