import pytest

from tests.running import EXAMPLES


@pytest.fixture
def close(yacht):
    """Ann is 29 behind Bob with two rounds to go, and Cy is out of it."""
    yacht("import", EXAMPLES / "close-finish.txt")
    return yacht
