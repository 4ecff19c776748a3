from tests.harness.monkey import any_call, offered, press  # noqa: F401
