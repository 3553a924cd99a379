"""Makes the shipped weights: `python -m training DATA`."""

import arsketch.recognition.runtime  # noqa: F401  # switches telemetry off before anything imports onnxruntime
