import subprocess
import sys
from dataclasses import replace

import psutil
import pytest

import robosim
from robosim.domains import find_domain
from robosim.errors import InputError
from robosim.gui.renderer import Renderer

CALLER = """
import copy, gc, os, pickle, sys
import gymnasium, psutil

before, name = dict(os.environ), "robosim:robosim/Table-v0"
env = gymnasium.make(name, render_mode="rgb_array")
env.reset(seed=0)
first = env.render()
assert first.shape == (512, 640, 3) and (first == (0xD9, 0x45, 0x3C)).all(axis=2).sum() > 200
(child,) = psutil.Process().children()
for twin in (copy.deepcopy(env), pickle.loads(pickle.dumps(env))):
    twin.close()
workers = gymnasium.vector.AsyncVectorEnv([lambda: gymnasium.make(name, render_mode="rgb_array")])
workers.reset(seed=0)
assert (workers.render()[0] == first).all()
workers.close()
del workers  # Or its semaphores would outlive the abrupt exit below.
gc.collect()
if not (fork := os.fork()):
    same = (env.render() == first).all()
    env.close()
    os._exit(not same)
assert os.waitpid(fork, 0)[1] == 0
assert (env.render() == first).all() and child.is_running()
assert "PySide6" not in sys.modules and dict(os.environ) == before
print(child.pid, flush=True)
os._exit(0)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="it forks")
def test_rendering_leaves_the_caller_as_it_was_and_ends_with_it():
    pytest.importorskip("gymnasium")
    # The child shares the caller's stderr, so this returns only once the child has ended too.
    done = subprocess.run(
        [sys.executable, "-c", CALLER], capture_output=True, text=True, timeout=120
    )
    assert (done.returncode, done.stderr) == (0, "") and int(done.stdout)


def test_a_view_that_cannot_load_is_named_and_leaves_no_process():
    before = psutil.Process().children()
    renderer = Renderer(replace(find_domain("pursuit"), view="nowhere:View", origin=None))
    with pytest.raises(InputError, match="nowhere"):
        renderer.picture(robosim.start(domain="pursuit", selector="greedy").episode)
    assert psutil.Process().children() == before
