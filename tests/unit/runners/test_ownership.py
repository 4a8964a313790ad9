import uuid

import pytest

from buildkit.runners.ownership import OwnerLock, is_owner_dead


def test_owner_is_dead_once_its_lock_is_released():
    lock = OwnerLock()
    assert not is_owner_dead(lock.owner_id)
    lock.release()
    assert is_owner_dead(lock.owner_id)


@pytest.mark.parametrize("owner_id", ["", "1 0.25", "..", str(uuid.UUID(int=1))])
def test_unknown_owner_is_not_reported_dead(owner_id):
    assert not is_owner_dead(owner_id)
