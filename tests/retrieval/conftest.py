import pytest

from arsketch.retrieval import open_index, update_index
from tests.retrieval.support import collect


@pytest.fixture(scope="session")
def index(tmp_path_factory):
    """Five labelled figures, each from three hands. Not to be changed."""
    home = tmp_path_factory.mktemp("search")
    update_index(collect(home / "drawings"), home / "drawings.index")
    return open_index(home / "drawings.index")
