"""One check, in the process that `isolation` starts for it."""

import json
import os
import sys
from collections.abc import Iterator

from arsketch.doctor.checks import CHECKS, crash_remedy
from arsketch.doctor.findings import Finding, import_remedy
from arsketch.doctor.isolation import FINDING_PREFIX
from arsketch.errors import ArsketchError


def _findings(check: str, source: str | None) -> Iterator[Finding]:
    try:
        yield from CHECKS[check](source)
    except ArsketchError as error:
        yield Finding("failed", str(error))
    except ImportError as error:
        yield Finding("failed", f"A library does not load ({error}). {import_remedy(error)}")
    except Exception as error:
        cause = " ".join(str(error).split())[:160]
        yield Finding("failed", f"The check failed ({type(error).__name__}: {cause}). {crash_remedy(check)}")


if sys.platform != "win32":
    import resource

    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a crash is reported as a finding, and needs no core file
for finding in _findings(sys.argv[1], json.load(sys.stdin)):
    print(FINDING_PREFIX + json.dumps(finding), flush=True)
os._exit(0)  # skip the clean-up, in which some drivers hang
