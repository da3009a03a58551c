"""Who answered: their ids, whether they count, and their attributes and traits."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

import polars as pl

from robopref.privacy.ids import pseudonyms
from robopref.privacy.personal import looks_personal

from ..landing import Landing
from ..levels import read_levels
from ..problems import InputError, Problem, shown
from ..rules import note_missing
from ..totals import REMOVE_IT
from ..values import MISSING
from .questions import Question
from .row_values import RowValues, lookup
from .schema import FILE, Survey, Value, key_refusal
from .summary_rows import may_be_totals
from .words import number_in

KEY = ["participant_id", "scenario_id", "candidate_id"]
SOURCE = ("source_file", "source_row", "source_line")


def kept_ids(participants: pl.DataFrame) -> pl.Series:
    return participants.filter(pl.col("exclusion_reason").is_null())["participant_id"]


def trait_scales(traits: Mapping[str, Sequence[float]]) -> pl.DataFrame:
    schema = {"trait": pl.String, "scale_min": pl.Float64, "scale_max": pl.Float64}
    return pl.DataFrame([(name, *scale) for name, scale in traits.items()], schema, orient="row")


@dataclass
class People:
    values: RowValues
    survey: Survey
    #: The columns of every task, which may each be a person.
    questions: Sequence[Question]
    landing: Landing
    #: The checks that the study overrules.
    confirmed: Collection[str] = ()

    def __post_init__(self) -> None:
        self.export, self.expressions = self.values.export, self.values.expressions
        self.are_columns = any(question.participant for question in self.questions)
        #: The rows of totals or averages, whose cells are not read.
        self.summary_rows: list[int] = []
        #: Each row's value of the attributes that are no traits.
        self.levels: dict[str, pl.Series] = {}
        self._check_keys()
        if self.are_columns:
            given = self._ids("participant")
            ids = list(dict.fromkeys(question.participant or "" for question in self.questions))
        else:
            given = self._with_tests_apart() if self.survey.participant else self._row_numbers()
            ids = given.drop_nulls().unique(maintain_order=True).to_list()
            if nobody := given.null_count():
                self.landing.notes.append(
                    f"{nobody:,} row(s) name no participant, and are nobody's."
                )
        #: What each id in the export becomes.
        self.names = {found: found for found in ids} if self.survey.keep_ids else pseudonyms(ids)
        #: Each row's place and person, and its candidate where a row is a trial.
        self.rows = self.export.places.with_columns(
            participant_id=given.replace_strict(self.names, default=None, return_dtype=pl.String),
            row_candidate=self._ids("candidate"),
        )

    @property
    def have_ids(self) -> bool:
        """Whether the export says who they are."""
        return self.are_columns or bool(self.survey.participant)

    def _row_numbers(self) -> pl.Series:
        """The trials that were made of one row of a file are one person's."""
        return self.export.places.select(pl.format("{} {}", "file", "source_row")).to_series()

    def _with_tests_apart(self) -> pl.Series:
        """Each row's id. A preview has none, or one that was tried again, so it gets its own."""
        ids = self._ids("participant")
        tests = [status for status in self.export.statuses if status.name in ("preview", "spam")]
        if not tests or "marked_rows_analysed" in self.confirmed:
            return ids
        rows = self.export.places.with_columns(
            id=ids, is_test=pl.any_horizontal(map(self.export.marked_by, tests))
        )
        is_shared = ~pl.col("is_test").all().over("id")
        if not (self.survey.scenario or self.survey.candidate):
            is_shared |= pl.col("source_row").n_unique().over("id") > 1
        is_apart = pl.col("is_test") & (pl.col("id").is_null() | is_shared)
        own = pl.format("test {}-{}", pl.col("file") + 1, "source_row")
        return rows.select(pl.when(is_apart).then(own).otherwise("id")).to_series()

    def _ids(self, role: str) -> pl.Series:
        if not (value := getattr(self.survey, role)):
            return pl.Series([None] * len(self.export), dtype=pl.String)
        source = lookup(value, f"survey.{role}", is_id=True)
        return self.values.of(source, labelled=role != "participant")

    def _check_keys(self) -> None:
        if self.survey.keep_ids and not self.have_ids:
            cause = "`keep_ids` needs `participant`, the column that holds the ids"
            raise key_refusal("survey", cause, "Correct it, and build again.")
        if not self.are_columns:
            return
        for question in self.questions:
            if not question.participant:
                cause = f"other columns are people, and {shown(question.column)} is nobody's"
                fix = "Put {participant} in each pattern, or give each column its `participant`."
                raise key_refusal(question.key, cause, fix)
        for key in ("participant", "require", "attributes"):
            if getattr(self.survey, key):
                cause = "it reads a person's row, and with {participant} people are columns"
                fix = "Remove it. Describe people in participants.csv, or `skip` their columns."
                raise key_refusal(f"survey.{key}", cause, fix)

    def participants(self) -> pl.DataFrame:
        """Over a person's trials, a condition must be true somewhere and false nowhere."""
        if self.are_columns:
            return pl.DataFrame({"participant_id": list(self.names.values())}).with_columns(
                exclusion_reason=pl.lit(None, pl.String),
                passed_attention_check=None,
                in_survey=True,
            )
        require = self.survey.require
        met = {
            name: self.expressions.holds(condition, f"survey.require.{name}").alias(f"met {at}")
            for at, (name, condition) in enumerate(require.items())
        }
        passed = {name: pl.col(holds.name).fill_null(False) for name, holds in met.items()}
        attention = [passed[name] for name in require if name.lower().startswith("attention")]
        reasons = [pl.when(~passes).then(pl.lit(name)) for name, passes in passed.items()]
        return (
            self.rows.with_columns(*met.values())
            .drop_nulls("participant_id")
            .group_by("participant_id", maintain_order=True)
            .agg(pl.first(*SOURCE), *(pl.min(holds.name) for holds in met.values()))
            .select(
                "participant_id",
                *SOURCE,
                exclusion_reason=pl.coalesce(*reasons, pl.lit(None, pl.String)),
                passed_attention_check=pl.all_horizontal(attention) if attention else None,
                in_survey=True,
            )
        )

    def attributes(self, traits: Mapping[str, Sequence[float]]) -> pl.DataFrame:
        """A row for each person and attribute. A trait is a number, so it takes SPSS's code."""
        frames, problems = [], []
        for name, source in self.survey.attributes.items():
            key = f"survey.attributes.{name}"
            values = self.values.of(lookup(source, key), labelled=name not in traits)
            if name in traits:
                is_na = values.is_in(MISSING).fill_null(False)
                for file, count in sorted(
                    self.rows["source_file"].filter(is_na).value_counts().rows()
                ):
                    note_missing(self.landing, file, f"trait {name}", count)
                values = values.set(is_na, None)
            else:
                values = read_levels(self.landing, f"attribute {name}", values, is_factor=False)
                self.levels[name] = values
            found = (
                self.rows.with_columns(value=values, attribute=pl.lit(name))
                .drop_nulls(["participant_id", "value"])
                .unique(["participant_id", "value"], keep="first", maintain_order=True)
            )
            if source.changing:
                found = self._without_changing(found, name)
            problems += self._changing(found, name, source)
            if name in traits:
                numbers = {text: number_in(text) for text in found["value"].unique()}
                problems += self._off_scale(found, numbers, name, source, *traits[name])
                found = found.with_columns(pl.col("value").replace(numbers))
            frames.append(found.select("participant_id", "attribute", "value", *SOURCE))
        if problems:
            raise InputError(*problems)
        empty = self.rows.select("participant_id", attribute=pl.lit(""), value=pl.lit(""))
        return pl.concat([*frames, empty.clear()], how="diagonal")

    def _without_changing(self, found: pl.DataFrame, name: str) -> pl.DataFrame:
        is_changing = found["participant_id"].is_duplicated()
        if n := found.filter(is_changing)["participant_id"].n_unique():
            self.landing.notes.append(
                f"{n:,} people have more than one {name}, so theirs is blank."
            )
        return found.filter(~is_changing)

    def _changing(self, found: pl.DataFrame, name: str, source: Value) -> list[Problem]:
        second = found.with_columns(
            pl.first("row", "value").over("participant_id").name.prefix("first_")
        ).filter(pl.col("row") != pl.col("first_row"))
        is_personal = looks_personal(name) or looks_personal(source.column or "")

        def said(value: str, masked: str) -> str:
            return masked if is_personal else shown(value)

        return [
            self.export.problem(
                row["row"],
                source.column,
                f"attribute {name} is {said(row['value'], 'one thing')}, and "
                f"{said(row['first_value'], 'another')} for the same person in "
                f"{', '.join(self.export.place(row['first_row']))}",
                "An attribute belongs to a person. What changes between trials goes under "
                "`survey.factors`, or is part of the scenario or the candidate. To leave it "
                "blank for such people, give the attribute `changing: blank`.",
            )
            for row in second.head(5).iter_rows(named=True)
        ]

    def _off_scale(
        self,
        found: pl.DataFrame,
        numbers: Mapping[str, str | None],
        name: str,
        source: Value,
        low: float,
        high: float,
    ) -> list[Problem]:
        fix = f"In {FILE}, add it to `missing`, or to the attribute's `labels`."
        wrong = [
            text
            for text, number in numbers.items()
            if not number or not low <= float(number.replace(",", ".")) <= high
        ]
        return [
            self.export.problem(
                row,
                source.column,
                f"trait {name} {shown(text)} is not a number from {low:.15g} to {high:.15g}",
                REMOVE_IT if may_be_totals(self.export, row, None) else fix,
            )
            for row, text in found.filter(pl.col("value").is_in(wrong))["row", "value"].rows()[:21]
        ]
