import subprocess
import sys

import psutil
import pytest

BUSY = """
import time
from joblib import delayed
from arsketch.lab.workers import Workers

workers = Workers(2, {cluster!r})
with workers.started():
    for _ in workers.run(map(delayed(time.sleep), [0, 600, 600]), 3, 0):
        print("working", flush=True)
"""


@pytest.mark.parametrize("cluster", [None, "local"])
def test_no_process_outlives_a_killed_parent(cluster):
    with subprocess.Popen([sys.executable, "-c", BUSY.format(cluster=cluster)], stdout=subprocess.PIPE) as parent:
        assert parent.stdout.readline().strip() == b"working"
        children = psutil.Process(parent.pid).children(recursive=True)
        parent.kill()
        try:
            parent.communicate(timeout=90)  # the pipe closes when the last child that inherited it has ended
        except subprocess.TimeoutExpired:
            for child in filter(psutil.Process.is_running, children):
                child.kill()
            raise
    assert len(children) >= 2
