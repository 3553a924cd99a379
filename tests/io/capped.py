"""Runs commands under a memory cap. The libraries are imported once, and each command gets a fork of that process.

A line of JSON on standard input is a job, and a line on standard output is its outcome.
"""

import json
import os
import resource
import signal
import sys
import traceback
from importlib import import_module
from pathlib import Path

CAP_BYTES = 3_000_000_000
PROCESSOR_SECONDS, WAITING_SECONDS = 15, 90
SLOW_TO_IMPORT = """calibration.store calibration.live_loop cli lab.evaluation lab.report frontends.desktop
    lab.experiments.runner lab.report.charts
    live.engine models.formats.obj models.formats.stl recognition.bovw.config recognition.few_shot
    recognition.large recognition.orientation retrieval retrieval.methods.baselines retrieval.methods.network io.svg"""


def serve(assets):
    resource.setrlimit(resource.RLIMIT_AS, (CAP_BYTES, CAP_BYTES))
    import_module("arsketch.io.files").ASSETS = assets
    for name in SLOW_TO_IMPORT.split():
        import_module(f"arsketch.{name}")
    import_module("cv2").setNumThreads(0)  # a fork would wait for threads that it does not have
    import_module("arsketch.recognition").load_recognizer("fast")  # which loads the compiled loops
    for line in sys.stdin:
        job = json.loads(line)
        if (child := os.fork()) == 0:
            os._exit(carry_out(**job))
        _, status, used = os.wait4(child, 0)
        print(json.dumps({"status": os.waitstatus_to_exitcode(status), "bytes": used.ru_maxrss * 1024}), flush=True)


def carry_out(folder, arguments, code):
    try:
        os.chdir(folder)
        os.environ["ARSKETCH_DATA"] = "data"
        for stream in (1, 2):
            os.dup2(os.open("said", os.O_WRONLY | os.O_CREAT | os.O_APPEND), stream)
        resource.setrlimit(resource.RLIMIT_CPU, (PROCESSOR_SECONDS, PROCESSOR_SECONDS))
        signal.alarm(WAITING_SECONDS)
        for name in ("labels", "labels.names", "labels.labels_file"):  # the categories are read as these are imported
            del sys.modules[f"arsketch.{name}"]
        sys.argv = ["arsketch", *arguments]
        exec(code, {})
    except SystemExit as stop:
        return stop.code or 0
    except BaseException:
        traceback.print_exc()
        return 70
    return 0


if __name__ == "__main__":
    serve(Path(sys.argv[1]))
