"""`datasets.source_revision` is what `robopref fetch` recorded, and never a stand-in for none."""

import pytest


@pytest.mark.parametrize(
    ("record", "revision"),
    [
        ('{"repository": "lab/persim", "revision": "0123abc"}', "0123abc"),
        ('{"source": "persim.zip", "revision": null}', None),
        ("{", None),
    ],
)
@pytest.mark.slow
def test_the_revision_of_a_fetched_release(release, staged, record, revision):
    root = release("persim")
    (root / "robopref_fetch.json").write_text(record)
    found = staged(root).sql("select source_revision from datasets where dataset = 'persim'")
    assert found.fetchall() == [(revision,)]
