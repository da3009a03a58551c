import pytest

import robopref
from metrics.answers import CHECKED, copy_of_complete, tasks


@pytest.fixture(scope="session")
def studies(studies_db):
    with robopref.connect(studies_db) as connection:
        yield connection


@pytest.fixture(scope="session")
def sample(sample_db):
    with robopref.connect(sample_db) as connection:
        yield connection


@pytest.fixture(scope="session", params=[*CHECKED, "worked"])
def checked(request, studies):
    """The tasks of each study that the oracles go through."""
    return tasks(studies, request.param)


@pytest.fixture
def core(studies_db):
    with copy_of_complete(studies_db) as db:
        yield db
