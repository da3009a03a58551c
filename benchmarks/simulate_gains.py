"""The benchmark's `personal_gain`, for invented people and a model whose true gain is known."""

from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from simulate_models import run_model
from simulate_studies import Floats, Study, load

Random = np.random.Generator
GAINS = (0, 0.4, 0.9)
OPTIONS = 4


class Shape(NamedTuple):
    format: str
    people: int
    answers_each: int
    #: Those that a held-out answer is drawn from.
    scenarios: int


#: Near care, behavior_survey, table_setting and tidybot, and then as with `--sample 20`.
GAIN_SHAPES = [
    Shape("rating", 100, 1, 11),
    Shape("rating", 150, 1, 300),
    Shape("choice", 100, 1, 100),
    Shape("choice", 96, 2, 300),
    Shape("rating", 20, 1, 11),
    Shape("choice", 20, 1, 300),
]

# The people come first, and then the model as each of them, once for each kind of examples.
_AS_BENCHMARK = """
    update participants
    set
        run = 'm:' || ['own', 'others', 'none'][participant_id::integer // {people}],
        person_key = participant_key - participant_id::integer // {people} * {people}
    where participant_kind = 'llm';
    create table benchmark_answers as
    select dataset, task, 'held_out' as role, participant_key as person_key, scenario_key,
        response_key
    from responses join participants using (dataset, participant_key)
    where participant_kind = 'human'"""


def personal_gains(shape: Shape, gain: float, n_studies: int) -> pl.DataFrame:
    """The model's row in each study."""
    random = np.random.default_rng(0)
    with load(_study(random, shape, gain) for _ in range(n_studies)) as db:
        db.execute(_AS_BENCHMARK.format(people=shape.people))
        rows: pl.DataFrame = db.table(run_model(db, "personal_gains")).pl()
    return rows.filter(run="m")


def _study(random: Random, shape: Shape, gain: float) -> Study:
    people, scenarios = shape.people, shape.scenarios
    asked = np.array([random.choice(scenarios, shape.answers_each, False) for _ in range(people)])
    draw = _ratings if shape.format == "rating" else _choices
    given = draw(random, asked, gain)
    answers = np.full((4, people, scenarios, given.shape[-1]), np.nan)
    answers[:, np.arange(people)[:, None], asked] = given
    return Study(np.concatenate(answers), shape.format, n_personas=3 * people)


def _ratings(random: Random, asked: NDArray[np.int64], gain: float) -> Floats:
    """People's answers, and then the model's with their own examples, a stranger's and none.

    With their own it knows the person's leniency, and its squared error is 1 + 0.25 + 0.25.
    """
    level, misjudged = random.normal(size=(2, asked.max() + 1))[:, asked]
    own, strangers = np.sqrt(1.5 * gain / (1 - gain)) * random.normal(size=(2, len(asked), 1))
    noise = random.normal(size=(4, *asked.shape))
    guesses = level + 0.5 * misjudged + 0.5 * noise[1:]
    answers = [level + own + noise[0], guesses[0] + own, guesses[1] + strangers, guesses[2]]
    return np.array(answers)[..., None]


def _choices(random: Random, asked: NDArray[np.int64], gain: float) -> Floats:
    """In the same order. Without their own examples the model misses 40%, more on some of them."""
    hardness = random.uniform(0.5, 1.5, asked.max() + 1)[asked]
    hardness *= random.uniform(0.5, 1.5, (len(asked), 1))
    luck = random.random((3, *asked.shape))
    # In half of the questions, the three prompts share their luck.
    luck = np.where(random.random(asked.shape) < 0.5, luck[0], luck)
    is_missed = luck < 0.4 * hardness * np.array([1 - gain, 1, 1])[:, None, None]
    chosen = random.integers(OPTIONS, size=asked.shape)
    return np.eye(OPTIONS)[[chosen, *((chosen + is_missed) % OPTIONS)]]
