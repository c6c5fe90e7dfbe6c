"""The frozen values that flow from stage to stage: Plan, Building, Structure and Scheme."""
