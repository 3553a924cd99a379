import pytest


@pytest.fixture(autouse=True)
def private_user_data(tmp_path_factory, monkeypatch):
    """Keep every test, and the commands it starts, out of the real user's folder."""
    monkeypatch.setenv("ARSKETCH_DATA", str(tmp_path_factory.mktemp("user-data")))
