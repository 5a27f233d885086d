import pytest

from tests.school.classroom.wires import BadWifi


@pytest.fixture
def wifi(rig):
    wifi = BadWifi(rig.address)
    yield wifi
    wifi.close()
