"""From a picture to the words and rules of a page. Needs the `ocr` extra."""

import os

# ONNX Runtime's official builds report their use to Microsoft unless this is set before they load.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
