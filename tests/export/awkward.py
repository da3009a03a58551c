"""Releases and studies, all invented, that an export could easily get wrong."""

import json
import random
import shutil

import yaml

from export.reading import load

CANARY = "canary-of-the-designers"
ADDRESS = "somebody@example.org"
_LETTERS = "ΣΣΣΑσİIıẞßǅÉЖᾈ杯🙂aZ1 '.:\u0301\u00ad\"\\/\n\t\x1f\x7f\u2028"
_NUMBERS = (0, 1, 0.0, 1.0, 1e-07, 0.1 + 0.2, 1 / 3, 0.00001)
LAB = """participant_id,scenario_id,task,candidate_id,value,is_preferred
ann,s1,judge,go,fit,1
ann,s1,judge,ask,fit,0
ann,s1,judge,shout,unfit,0
ann,s1,judge,wait,unclear,0
bob,s1,judge,go,unfit,0
bob,s1,judge,wait,fit,0
bot,s1,judge,go,fit,1
bot,s1,judge,shout,unfit,0
ann,s1,pick,go,0,
ann,s1,pick,ask,1,
bob,s1,pick,go,1,
bob,s1,pick,ask,1,
ann,s2,several,red,1,
ann,s2,several,green,0,
ann,s2,several,蓝,1,
bob,s2,several,red,0,
ann,s2,order,first,2,
ann,s2,order,second,1,
bob,s2,order,third,1,
ann,s2,grade,sink,2,
ann,s2,grade,shelf,1,
ann,s2,grade,bed,-1,
ann,s2,grade,roof,0,
ann,s3,score,self,4,
bob,s3,score,self,2.5,
ann,s2,score,loud,1,
ann,s2,score,soft,5,
"""


def write_awkward(sample, raw):
    shutil.copytree(sample, raw, ignore=shutil.ignore_patterns("images", "viewer"))
    _persim(raw / "persim/persim_sft_source_raw.jsonl")
    _redesign(raw / "intersocial/data/question_manifest_with_candidates.jsonl")
    formats = {"judge": "verdict", "pick": "choice", "several": "multi_select", "order": "ranking"}
    tasks = {task: {"format": format} for task, format in formats.items()}
    tasks |= {"grade": {"format": "graded_ranking"}, "score": {"format": "rating", "scale": [1, 5]}}
    _study(
        raw / "lab",
        {"title": "Cups | <b>and</b>\nplates", "tasks": tasks, "expect": {"judgments": 999}},
        judgments=LAB,
        participants="participant_id,participant_kind,age\nann,human,30\nbob,human,\nbot,llm,\n",
        # The group `cups` straddles the folds.
        scenarios="scenario_id,text,fold,scenario_group,split\n"
        "s1,A cup falls,a,cups,Train\ns2,A cup\u2028breaks,b,cups,Train\ns3,,b,,\n",
    )
    _study(
        raw / "bots",
        {"title": "Models only", "redistributable": True, "tasks": {"pick": tasks["pick"]}},
        judgments="participant_id,scenario_id,candidate_id,value\nm,s,a,1\nm,s,b,0\n",
        participants="participant_id,participant_kind\nm,llm\n",
    )
    _study(
        raw / "private",
        {
            "title": "Doors \x1b[2J& {gates",
            "licence": "Lab\x1b[31m terms\nv2",
            "redistributable": True,
            "citation": "Example Lab (2024). 100% doors.",
            "tasks": {"pick": tasks["pick"]},
        },
        judgments="participant_id,scenario_id,candidate_id,value\np,s,a,1\np,s,b,0\n",
        participants=f"participant_id,gender,Q9,prolific_id\np,f,{ADDRESS},unlisted\n",
        scenarios="scenario_id,text\ns,Look at <image> here\n",
    )


def _study(folder, settings, **files):
    folder.mkdir()
    (folder / "dataset.yml").write_text(yaml.safe_dump({"id": folder.name} | settings))
    for name, text in files.items():
        (folder / f"{name}.csv").write_text(text, encoding="utf-8")


def _save(path, records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records))


def _persim(path):
    rng = random.Random(5)

    def entry():
        prefix = rng.choice(["", "", "", "cs__", "other__", "CS__", "cs__other__", "csv ", " cs__"])
        return prefix + rng.choice("ΣΑİx") + "".join(rng.choices(_LETTERS, k=rng.randrange(7)))

    records = load(path)
    rng.shuffle(records)
    for record in records:
        record["big5_vector"] = {trait: rng.choice(_NUMBERS) for trait in rng.sample("OCEAN", 5)}
        record["placement"] = {
            name: {
                "rigidity": rng.choice([1, 3, 4.0, 5]),
                "cooc_ranked": [entry() for _ in range(rng.randrange(5))],
                "rooms_ranked": rng.sample(["Living Room", "厨房", 'a "den"'], rng.randrange(4)),
            }
            for name in rng.sample(list(record["placement"]), 15)
        }
    _save(path, records)


def _redesign(path):
    """Change all that the designers knew, and nothing that participants saw or said."""
    questions = load(path)
    for question in questions:
        others = [c for c in question["candidate_ids"] if c != question["designer_focal_action"]]
        question |= {"designer_focal_action": others[0], "design_note": CANARY, "export_fold": 7}
    _save(path, questions)
