import pytest

from tests.support.moderation import admin_of


@pytest.fixture
def admin(server):
    return admin_of(server)
