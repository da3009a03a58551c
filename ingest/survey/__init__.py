"""A survey tool's export, turned into a study's tables. `tables.read_survey` gives the order."""
