import pytest


@pytest.fixture(scope="session")
def db(studies_db):
    return studies_db
