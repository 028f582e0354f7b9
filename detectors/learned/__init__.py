"""Detectors that share one small encoder, run through ONNX Runtime."""
