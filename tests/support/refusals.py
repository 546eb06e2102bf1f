from contextlib import contextmanager

import pytest

from shadowlog_domain.core.refusal import Refusal


@contextmanager
def refused(code, saying=""):
    with pytest.raises(Refusal) as caught:
        yield caught
    assert caught.value.code == code, caught.value.detail
    assert saying in caught.value.detail
