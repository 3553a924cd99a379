import pytest


@pytest.fixture(autouse=True)
def private_user_data(tmp_path_factory, monkeypatch):
    """Keep every test, and the commands it starts, out of the real user's folders."""
    home = tmp_path_factory.mktemp("home")
    for variable in ("XDG_DATA_HOME", "XDG_CONFIG_HOME"):
        monkeypatch.setenv(variable, str(home / variable.lower()))
