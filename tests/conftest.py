import pytest
from lab import jupyterlab


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    """One real JupyterLab for a file of tests: its folder, its page, and a function that runs a notebook."""
    folder = tmp_path_factory.mktemp("lab")
    with jupyterlab(folder) as (page, run):
        yield folder, page, run
