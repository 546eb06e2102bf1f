from shadowlog_domain import testing
from shadowlog_domain.sr4 import SR4
from tests.support.promises import Documented


class TestPromises(Documented, testing.PlayPromises):
    rules = SR4
    not_secret = ("last_tests",)
