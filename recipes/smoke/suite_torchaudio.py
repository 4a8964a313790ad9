"""torchaudio: transforms against their closed forms, its compiled filter, and files."""

from __future__ import annotations

import tempfile

import numpy as np
import suite_pytorch
import torch
import torchaudio
from cases import COMPILATION_TIMEOUT, Case, Context
from reference import LOOSE_FP32, TOLERANCES, Array, compare_arrays, sample_normal
from torch_device import compare_tensor, copy_to_device, copy_to_host
from torchaudio import functional

list_gpus = suite_pytorch.list_gpus


def get_versions() -> dict[str, str]:
    return {"torchaudio": torchaudio.__version__, **suite_pytorch.get_versions()}


def _generate_tone(rate: int) -> Array:
    return np.sin(2 * np.pi * 440 * np.arange(rate) / rate)


def _check_resample(context: Context) -> None:
    for source_rate, target_rate in ((48000, 16000), (16000, 44100)):
        tone = copy_to_device(context, _generate_tone(source_rate).astype("float32"))
        actual = copy_to_host(
            context, functional.resample(tone, source_rate, target_rate, lowpass_filter_width=64)
        )
        # At its ends, the filter reaches beyond the signal.
        compare_arrays(
            context,
            f"{source_rate} to {target_rate} Hz",
            actual[500:-500],
            _generate_tone(target_rate)[500:-500],
            LOOSE_FP32,
        )


def _check_spectrogram(context: Context) -> None:
    signal, window = sample_normal(4096), np.hanning(256).astype("float32")
    actual = functional.spectrogram(
        copy_to_device(context, signal),
        0,
        copy_to_device(context, window),
        256,
        256,
        256,
        2,
        False,
        center=False,
    )
    expected = np.abs(np.fft.rfft(signal.reshape(-1, 256).astype("float64") * window)).T ** 2
    compare_tensor(context, "power", actual, expected, TOLERANCES["float32"])


def _check_filter(context: Context) -> None:
    signal, decay = sample_normal(200), 0.75
    a, b = (copy_to_device(context, np.array(taps, "float32")) for taps in ([1, -decay], [1, 0]))
    actual = copy_to_host(context, functional.lfilter(copy_to_device(context, signal), a, b, clamp=False))
    expected = np.convolve(signal.astype("float64"), decay ** np.arange(200))[:200]
    compare_arrays(context, "one pole", actual, expected, TOLERANCES["float32"])


def _check_files(context: Context) -> None:
    with tempfile.TemporaryDirectory() as temporary_directory:
        torchaudio.save(
            f"{temporary_directory}/tone.flac", torch.tensor(_generate_tone(8000) / 2).float()[None], 8000
        )
        compare_arrays(
            context,
            "FLAC",
            torchaudio.load(f"{temporary_directory}/tone.flac")[0][0],
            _generate_tone(8000) / 2,
            LOOSE_FP32,
        )


CASES = [
    Case("resample", _check_resample, ("miopen", "rocblas"), COMPILATION_TIMEOUT),
    Case("spectrogram", _check_spectrogram, ("rocfft",), COMPILATION_TIMEOUT),
    Case("filter", _check_filter, ("miopen", "rocblas"), COMPILATION_TIMEOUT),
    Case("files", _check_files, devices=("cpu",)),
]
