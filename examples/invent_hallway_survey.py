"""Writes hallway_survey/export.csv: an invented survey, laid out as Qualtrics exports one."""

import csv
import json
import random
from pathlib import Path

SITUATIONS = {"doorbell": "The doorbell rings.", "spill": "Someone has spilt tea."}
BEHAVIOURS = {"act": "The robot deals with it", "ask": "The robot asks first"}
AGREEMENT = ["Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree"]
QUESTIONS = {
    "StartDate": "Start Date",
    "IPAddress": "IP Address",
    "Finished": "Finished",
    "ResponseId": "Response ID",
    "RecipientEmail": "Recipient Email",
    "Q1": "Do you have a robot at home?",
    **{
        f"Fit_{situation}_{behaviour}": f"{happens} - This would be fitting. - {does}"
        for situation, happens in SITUATIONS.items()
        for behaviour, does in BEHAVIOURS.items()
    },
    "Check1": "To show that you are reading, choose the apple.",
    "Q3": "The doorbell rings. Which robot did better?",
    "Q4": "Someone has spilt tea. Which robot did better?",
}


def person(number: int, rng: random.Random) -> list[str]:
    owns_one, leaning = rng.random() < 0.4, rng.gauss(0, 0.5)
    liking = {"doorbell": {"act": 1.2, "ask": 2.9}, "spill": {"act": 2.6, "ask": 2.2}}
    ratings = [
        AGREEMENT[min(4, max(0, round(mean + leaning + 0.5 * owns_one + rng.gauss(0, 0.8))))]
        for means in liking.values()
        for mean in means.values()
    ]
    finished = number not in (7, 23)
    last_page = [
        "Pear" if number in (4, 15, 31) else "Apple",
        *(rng.choices(["Robot A", "Robot B"], weights)[0] for weights in ((1, 3), (2, 3))),
    ]
    return [
        f"2026-03-02 10:{number:02}:00",
        f"192.0.2.{number}",
        str(finished),
        f"R_{number:015}",
        f"person{number}@example.org",
        "Yes" if owns_one else "No",
        *ratings,
        *(last_page if finished else [""] * 3),
    ]


if __name__ == "__main__":
    rng = random.Random(0)
    path = Path(__file__).with_name("hallway_survey") / "export.csv"
    with path.open("w", encoding="utf-8", newline="") as file:
        ids = [json.dumps({"ImportId": name}, separators=(",", ":")) for name in QUESTIONS]
        rows = [QUESTIONS, QUESTIONS.values(), ids, *(person(n, rng) for n in range(1, 41))]
        csv.writer(file, lineterminator="\n").writerows(rows)
