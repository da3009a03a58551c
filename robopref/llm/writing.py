"""`robopref prompts`: a run's folder appears whole, and never over replies that it would orphan."""

import shutil
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path

import duckdb
import yaml

from robopref.errors import RoboprefError
from robopref.ingest.replies import folder as files
from robopref.ingest.replies.completions import FAILED, reply_of
from robopref.ingest.replies.lines import read_lines
from robopref.ingest.replies.request_ids import changed_requests
from robopref.llm import fit
from robopref.llm.attachments import Attachments, Images, Plans
from robopref.llm.digest import digest_of
from robopref.llm.loading import require_dataset
from robopref.llm.notices import Notices
from robopref.llm.options import Options
from robopref.llm.personas import NONE, PEOPLE, read_personas
from robopref.llm.prompt_parts import Shot, Wording
from robopref.llm.prompts import Asked, choose, questions_of, wordings_of
from robopref.llm.request_bodies import Requests
from robopref.llm.request_files import write_requests
from robopref.llm.shots import draw_shots
from robopref.llm.template import Template
from robopref.output.assembly import assembly_folder
from robopref.output.quoting import json_line
from robopref.output.whole_files import Ours
from robopref.privacy.withholding import withhold
from robopref.subsets import HELD_OUT_SCENARIOS, Subset, resolve
from robopref.warehouse.opening import connect
from robopref.warehouse.wording import wording_cautions

_EXPERIMENT_FILES = (files.SHOTS, files.ORDERS, files.TEMPLATE)


def write_run(
    dataset: str,
    folder: Path,
    model: str,
    options: Options,
    *,
    name: str | None = None,
    raw: Sequence[Path] = (),
    db: Path | None = None,
) -> list[str]:
    """Gives the notices to print. `options.personas` may be blank, for the dataset's default."""
    name = (name or folder.resolve().name).strip()
    if cause := files.why_not_a_name(name):
        raise RoboprefError(f"{folder}: {cause}. Give it another with --name.")
    with connect(db) as connection:
        require_dataset(connection, dataset)
        withheld = withhold(connection, [dataset], has_attributes=False, has_sources=False)
        connection.execute("create temp view posed_questions as from exports.questions")
        connection.execute("create temp view worded_answers as from exports.training_examples")
        notices = write_from(connection, dataset, folder, model, options, name=name, raw=raw)
        return [*notices, *withheld]


def write_from(
    connection: duckdb.DuckDBPyConnection,
    dataset: str,
    folder: Path,
    model: str,
    options: Options,
    *,
    name: str,
    raw: Sequence[Path],
    id_prefix: str | None = None,
) -> Notices:
    """The wording comes from `posed_questions` and `worded_answers`, which runs can share."""
    require_empty_or_earlier(folder, "run", files.QUESTIONS)
    facts = fit.facts_of(connection, dataset)
    usual = PEOPLE if facts.is_joint and not options.shares else NONE
    options = replace(options, personas=options.personas or usual)
    fit.refuse_misfits(facts, name, options, has_raw=bool(raw))
    personas = read_personas(options.personas)
    template = _template(connection, options)

    subset = resolve(connection, dataset, options.on) if options.on else None
    asked = choose(connection, dataset, options, subset.response_keys if subset else None)
    wordings = wordings_of(asked, options)
    if options.shuffle_options and all(len(w.option_lines) < 2 for w in wordings.values()):
        raise RoboprefError(
            f"--shuffle-options: these prompts of {dataset} list no options to shuffle. "
            "Leave it out."
        )
    shots = _shots(connection, dataset, wordings, subset, options)
    target = folder.resolve()
    with assembly_folder(target.parent, f"run-{target.name}") as new:
        try:
            attachments = Attachments()
            if raw and facts.has_images:
                scenarios = {question.scenario_id for question in wordings}
                attachments = Images(connection, dataset, scenarios, raw, new / "images")
            elif options.pictures:
                attachments = Plans(connection, dataset)
            requests = Requests(model, options, personas, attachments, template, id_prefix)
            has_conditions = any(question.condition for question in wordings)
            size = write_requests(
                new, requests.of(wordings, shots), options, has_conditions=has_conditions
            )
            questions = map(json_line, questions_of(connection, dataset, asked))
            (new / files.QUESTIONS).write_bytes("".join(questions).encode())
            recorded = _keep_copies(new, options, subset, template)
            settings = {
                "name": name,
                "dataset": dataset,
                "model": model,
                "options": asdict(recorded) | {"images": size.images > 0},
                "digest": digest_of(connection, dataset, asked),
            }
            text = yaml.safe_dump(settings, sort_keys=False, allow_unicode=True)
            (new / files.SETTINGS).write_text(text, "utf-8")
            _move_in(new, folder)
        finally:
            shutil.rmtree(new, ignore_errors=True)
    tasks = [] if facts.is_joint else asked["task"].unique().to_pylist()
    cautions = wording_cautions(connection, dataset, tasks) if tasks else []
    return Notices(folder, facts, options, wordings, shots, size, cautions)


def require_empty_or_earlier(folder: Path, kind: str, own_file: str) -> None:
    """An earlier folder of this kind is known by `own_file`."""
    is_ours = folder.is_dir() and ((folder / own_file).is_file() or not any(folder.glob("[!.]*")))
    Ours(f"an empty folder, nor an earlier {kind}", lambda _: is_ours).require(folder)


def _template(connection: duckdb.DuckDBPyConnection, options: Options) -> Template | None:
    if options.template is None:
        return None
    template = Template(Path(options.template).expanduser(), connection)
    fit.refuse_idle_template(template, options)
    return template


def _shots(
    connection: duckdb.DuckDBPyConnection,
    dataset: str,
    wordings: dict[Asked, Wording],
    subset: Subset | None,
    options: Options,
) -> dict[Asked, list[Shot]]:
    if not (options.shots and subset):
        return {}
    shots = draw_shots(connection, dataset, wordings, subset, options)
    if not any(shots.values()):
        raise RoboprefError(
            f"--shots: with --on {options.on}, nobody has an answer to show. A shot answers the "
            "same task, is not scored, and is outside the scenario's group. Where people answered "
            f"several scenarios, use --on {HELD_OUT_SCENARIOS}."
        )
    return shots


def _keep_copies(
    new: Path, options: Options, subset: Subset | None, template: Template | None
) -> Options:
    """Gives the options with the copies' names in place of the user's paths."""
    if subset and subset.path:
        (new / files.SUBSET).mkdir(exist_ok=True)
        kept = subset.copy_into(new / files.SUBSET)
        options = replace(options, on=f"{files.SUBSET}/{kept.name}")
    if template:
        shutil.copyfile(template.path, new / files.TEMPLATE)
        options = replace(options, template=files.TEMPLATE)
    return options


def _move_in(new: Path, folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    with files.locked(folder):
        _clear_replies(new, folder)
        # Without its settings, a folder that is half replaced is not taken for a run.
        (folder / files.SETTINGS).unlink(missing_ok=True)
        for name in _EXPERIMENT_FILES:
            (folder / name).unlink(missing_ok=True)
        subsets = [str(path.relative_to(new)) for path in new.glob(f"{files.SUBSET}/*")]
        extras = [name for name in _EXPERIMENT_FILES if (new / name).exists()]
        for name in (files.QUESTIONS, files.IDS, files.REQUESTS, *subsets, *extras, files.SETTINGS):
            (folder / name).parent.mkdir(exist_ok=True)
            (new / name).replace(folder / name)


def _clear_replies(new: Path, folder: Path) -> None:
    """Replies stay beside the requests that they answer. Only failures are ever removed."""
    path = folder / files.REPLIES
    if not path.exists():
        return
    records = [record for _, record in read_lines(path, str(path)) if record]
    answers = [reply for reply in map(reply_of, records) if reply.fault != FAILED]
    requests = files.read_run(new).requests
    are_kept = all(str(record.get("custom_id")) in requests for record in records)
    if are_kept and any(not reply.request_hash for reply in answers):
        # Writing over reworded requests would hide that these replies may be to them.
        are_kept = not changed_requests(folder / files.REQUESTS, requests)
    if are_kept:
        return
    if answers:
        raise RoboprefError(
            f"{folder} holds replies to other requests than these, so it stays as it is. "
            "Name a new folder."
        )
    path.unlink()
