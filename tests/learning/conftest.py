import pytest

from robosim.files.extras import has_extra


@pytest.fixture(autouse=has_extra("train"))
def quick_compiling():
    """Tests take few steps, so compiling is most of their cost."""
    import jax

    jax.config.update("jax_disable_most_optimizations", True)
    yield
    jax.config.update("jax_disable_most_optimizations", False)
