"""Text from pixels, with RapidOCR's models on OpenVINO. docs/scans.md has the steps and the figures."""
