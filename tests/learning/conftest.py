import jax
import pytest


@pytest.fixture(autouse=True)
def quick_compiling():
    """Tests take few steps, so compiling is most of their cost."""
    jax.config.update("jax_disable_most_optimizations", True)
    yield
    jax.config.update("jax_disable_most_optimizations", False)
