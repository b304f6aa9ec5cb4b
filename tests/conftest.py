import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def outside_data():
    """The folder of public test files, which are not ours to ship."""
    folder = os.environ.get("LINREG_TEST_DATA")
    if not folder:
        pytest.skip("LINREG_TEST_DATA does not name the folder of outside test files")
    return Path(folder)
