"""Runs one check, named by the argument, on the GPU and on the CPU. test_models.py runs it in the stack."""

import copy
import importlib
import sys
from unittest import mock

import numpy as np
import torch
from torch import nn
from torch.testing import assert_close

DEVICES = ("cuda", "cpu")
# timm imports these for its data pipeline and frozen layers. Mocking them saves building torchvision.
TORCHVISION_MODULES = ("", ".datasets", ".ops", ".ops.misc", ".transforms", ".transforms.functional")


def report_error(label, actual, expected, tolerance):
    """The error is the largest difference, relative to the largest expected magnitude."""
    assert actual.is_cuda and actual.shape == expected.shape
    error = ((actual.cpu().to(expected.dtype) - expected).abs().max() / expected.abs().max()).item()
    print(f"{label}: error {error:.1e}")
    assert error <= tolerance, f"{label}: error {error}, tolerance {tolerance}"


@torch.no_grad()
def check_resnet18():
    sys.modules |= {f"torchvision{name}": mock.MagicMock() for name in TORCHVISION_MODULES}
    timm = importlib.import_module("timm")
    model = timm.create_model("resnet18.a1_in1k", pretrained=True).eval()
    image = nn.functional.interpolate(torch.randn(1, 3, 14, 14), 224, mode="bicubic")
    actual, expected = (model.to(device)(image.to(device))[0] for device in DEVICES)
    report_error("logits", actual, expected, 1e-4)
    print("top five:", actual.topk(5).indices.tolist())
    assert actual.topk(5).indices.tolist() == expected.topk(5).indices.tolist()


def check_distilgpt2():
    transformers = importlib.import_module("transformers")
    tokenizer = transformers.AutoTokenizer.from_pretrained("distilbert/distilgpt2")
    model = transformers.AutoModelForCausalLM.from_pretrained("distilbert/distilgpt2")
    prompt = tokenizer("The graphics card in my old computer", return_tensors="pt")
    options = {"max_new_tokens": 8, "do_sample": False, "pad_token_id": tokenizer.eos_token_id}
    actual, expected = (model.to(device).generate(**prompt.to(device), **options)[0] for device in DEVICES)
    print(repr(tokenizer.decode(actual)))
    assert actual.is_cuda and len(actual) == prompt.input_ids.shape[1] + 8
    assert actual.tolist() == expected.tolist()


@torch.no_grad()
def check_whisper_encoder():
    transformers = importlib.import_module("transformers")
    extractor = transformers.WhisperFeatureExtractor.from_pretrained("openai/whisper-tiny")
    encoder = transformers.WhisperModel.from_pretrained("openai/whisper-tiny").encoder
    seconds = np.arange(5 * 16000) / 16000
    chirp = np.sin(2 * np.pi * (200 + 300 * seconds) * seconds)
    features = extractor(chirp, sampling_rate=16000, return_tensors="pt").input_features
    actual, expected = (encoder.to(device)(features.to(device)).last_hidden_state for device in DEVICES)
    report_error("hidden state", actual, expected, 1e-3)


def compare_training(model, inputs, labels, create_optimizer):
    losses = {device: [] for device in DEVICES}
    for device in DEVICES:
        replica = copy.deepcopy(model).to(device)
        optimizer = create_optimizer(replica.parameters())
        for _ in range(10):
            optimizer.zero_grad()
            loss = nn.functional.cross_entropy(replica(inputs.to(device)), labels.to(device))
            loss.backward()
            optimizer.step()
            losses[device].append(loss.detach())
    actual, expected = (torch.stack(losses[device]) for device in DEVICES)
    print(f"the loss went from {actual[0]:.4f} to {actual[-1]:.4f}")
    report_error("losses", actual, expected, 1e-4)
    assert expected[-1] < 0.8 * expected[0]


def check_cnn_training():
    model = nn.Sequential(
        *(nn.Conv2d(3, 8, 3, padding=1), nn.BatchNorm2d(8), nn.ReLU(), nn.MaxPool2d(2)),
        *(nn.Conv2d(8, 16, 3, stride=2, groups=2), nn.BatchNorm2d(16), nn.ReLU()),
        *(nn.Flatten(), nn.Linear(16 * 3 * 3, 10)),
    )
    inputs, labels = torch.randn(8, 3, 16, 16), torch.randint(10, (8,))
    compare_training(model, inputs, labels, lambda weights: torch.optim.SGD(weights, 0.01, momentum=0.9))


def check_transformer_training():
    layers = [nn.TransformerEncoderLayer(32, 4, 64, 0.0, "gelu", batch_first=True) for _ in range(2)]
    model = nn.Sequential(nn.Embedding(50, 32), *layers, nn.Flatten(), nn.Linear(12 * 32, 10))
    inputs, labels = torch.randint(50, (8, 12)), torch.randint(10, (8,))
    compare_training(model, inputs, labels, lambda weights: torch.optim.AdamW(weights, 1e-3))


def check_matmul():
    for dtype, tolerance in ((torch.float16, 1e-3), (torch.float64, 1e-14)):
        a, b = torch.randn(257, 129, dtype=dtype), torch.randn(129, 193, dtype=dtype)
        report_error(str(dtype), a.cuda() @ b.cuda(), a.double() @ b.double(), tolerance)


def check_fft():
    """The smoke suite has only a power of two on the simulator. These use other algorithms."""
    for function, shape in (
        (torch.fft.fft, (3, 360)),
        (torch.fft.fft, (3, 127)),
        (torch.fft.rfft2, (64, 48)),
    ):
        signal = torch.randn(shape)
        report_error(str(shape), function(signal.cuda()), function(signal.double()), 1e-5)


def check_sort_and_topk():
    values = torch.randperm(3 * 100_003).view(3, -1).float()
    assert_close(values.cuda().sort(), values.sort(), rtol=0, atol=0, check_device=False)
    assert_close(values.cuda().topk(100), values.topk(100), rtol=0, atol=0, check_device=False)


def check_random_numbers():
    """The generators differ between devices, so this is a Kolmogorov-Smirnov test at a level of 0.001."""
    sample_count = 100_000
    for draw, compute_cdf in ((torch.rand, torch.clone), (torch.randn, torch.special.ndtr)):
        samples = draw(sample_count, device="cuda").cpu().double().sort().values
        distance = (compute_cdf(samples) - torch.arange(sample_count) / sample_count).abs().max()
        print(f"{draw.__name__}: distance {distance:.4f}")
        assert distance < 1.95 / sample_count**0.5


@torch.no_grad()
def check_fused_grouped_convolution():
    """This is the operator that torch.jit.optimize_for_inference selects."""
    x, weight, bias = torch.randn(1, 240, 8, 8), torch.randn(240, 1, 3, 3), torch.randn(240)
    actual = torch.miopen_convolution_relu(x.cuda(), weight.cuda(), bias.cuda(), (1, 1), (1, 1), (1, 1), 240)
    report_error("output", actual, torch.conv2d(x, weight, bias, padding=1, groups=240).relu(), 1e-5)


if __name__ == "__main__":
    torch.manual_seed(0)
    globals()[f"check_{sys.argv[1]}"]()
