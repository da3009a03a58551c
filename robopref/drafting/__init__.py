"""`robopref init`: a first `dataset.yml` for a survey's export. `draft.write_draft` is the way in."""
