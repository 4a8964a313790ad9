"""ONNX Runtime, which moves work to the CPU whenever a provider fails, without an error."""

from __future__ import annotations

import json
import os
import tempfile
from pathlib import Path

import native
import numpy as np
import onnx_models
import onnxruntime
from cases import CaseFailedError, Context, GpuDevice
from reference import Array

_GPU_PROVIDERS = ("MIGraphXExecutionProvider", "ROCMExecutionProvider")
_CPU_PROVIDER = "CPUExecutionProvider"


def get_versions() -> dict[str, str]:
    providers = " ".join(onnxruntime.get_available_providers())
    return {"onnxruntime": onnxruntime.__version__, "providers": providers, "numpy": np.__version__}


def list_gpus() -> list[GpuDevice]:
    _select_gpu_provider()
    return native.list_hip_gpus()


def _select_gpu_provider() -> str:
    for provider in _GPU_PROVIDERS:
        if provider in onnxruntime.get_available_providers():
            return provider
    raise CaseFailedError("CPU only", "this ONNX Runtime has neither the MIGraphX nor the ROCm provider")


def _run_model(context: Context, model: bytes, x: Array, dtype: str) -> Array:
    provider = _select_gpu_provider() if context.gpu else _CPU_PROVIDER
    provider_options = {"device_id": str(context.gpu.index)} if context.gpu else {}
    with tempfile.TemporaryDirectory() as temporary_directory:
        # The profile tells where each node really ran.
        options = onnxruntime.SessionOptions()
        options.enable_profiling = True
        options.profile_file_prefix = temporary_directory + os.sep
        session = onnxruntime.InferenceSession(model, options, providers=[(provider, provider_options)])
        session.disable_fallback()
        (result,) = session.run(None, {onnx_models.INPUT_NAME: x})
        events = json.loads(Path(session.end_profiling()).read_text())
    nodes = [event["args"] for event in events if "provider" in event.get("args", {})]
    fallback_operators = sorted({node["op_name"] for node in nodes if node["provider"] != provider})
    if fallback_operators or not nodes:
        raise CaseFailedError(
            "CPU fallback", f"{', '.join(fallback_operators) or 'the model'} did not run on {provider}"
        )
    return result


CASES = onnx_models.build_cases(_run_model)
