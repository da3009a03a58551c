"""Housekeep and SocNav1: what is read, and what is refused."""

import hashlib
import json
import os

import numpy as np
import pytest
from robopref.ingest.readers.pickles import read_pickled

from robopref import RoboprefError
from staging import copy


@pytest.mark.parametrize(("score", "shown"), [(101, '"101"'), ("7_0", '"7_0"'), (None, "(blank)")])
def test_a_socnav1_rating_off_its_scale(score, shown, tmp_path, refused):
    scene = {"room": [], "humans": [], "objects": [], "links": []}
    (tmp_path / "raw_data").mkdir()
    records = [{"identifier": f"{n} A", "score": s} | scene for n, s in enumerate([5, score])]
    (tmp_path / "raw_data/a.json").write_text("\n".join(map(json.dumps, records)))
    assert f"line 2: score {shown} is not a number from 0 to 100" in refused(tmp_path)


def test_a_pickle_that_differs_from_its_pin_is_not_opened(tmp_path, refused):
    class Trap:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "sprung"),)

    (tmp_path / "amt_data").mkdir()
    (tmp_path / "amt_data/splits.yaml").write_text("objects: {}")
    np.save(path := tmp_path / "amt_data/data.npy", {"ranks": Trap()})
    assert "not the pinned" in refused(tmp_path)
    with pytest.raises(RoboprefError, match="more than arrays"):
        read_pickled(path, "data.npy", hashlib.sha256(path.read_bytes()).hexdigest())
    assert not (tmp_path / "sprung").exists()


@pytest.mark.slow
def test_real_housekeep_cells_match_numpy(real_raw, staged, tmp_path):
    root = copy(next(real_raw.rglob("amt_data")).parent, tmp_path / "orm")
    db = staged(root)
    data = np.load(root / "amt_data/data.npy", allow_pickle=True).item()
    run = np.load(root / "all_scores/zs-mlm/orr_scores.npy", allow_pickle=True).item()
    where = "scenario_id = 'tea_pods|dining_room' and candidate_id = 'bottom_cabinet'"
    ranks = db.execute(f"""
        select case outcome when 'fit' then rank when 'unfit' then -rank else 0 end
        from judgments join candidates using (candidate_key) join scenarios using (scenario_key)
        where {where} order by source_row""").fetchall()
    at = (
        data["room_receptacles"].index("dining_room|bottom_cabinet"),
        data["objects"].index("tea_pods"),
    )
    assert [rank for (rank,) in ranks] == data["ranks"][at].tolist()
    at = (
        run["objects"].index("tea pods"),
        run["rooms"].index("dining room"),
        run["receptacles"].index("bottom cabinet"),
    )
    assert db.execute(f"""
        select score from predictions join candidates using (candidate_key)
        join scenarios using (scenario_key) where {where} and run = 'zs-mlm'
    """).fetchall() == [(run["scores"][at],)]
