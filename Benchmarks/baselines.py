"""What a scan is measured against: the usual OpenCV recipe, and the floor of bare decoding and inference."""

import os
from functools import cache
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import onnx
import openvino
import pillow_heif
from measure import HARNESS, cached, fresh, run
from onnx import helper, numpy_helper

PUBLISHED_MODELS = Path(os.environ["LIKENESS_MODELS"])

pillow_heif.options.DECODE_THREADS = 1


def model_file(name: str, folder: Path = PUBLISHED_MODELS) -> Path:
    return next(folder.glob(f"*{name}*int8bq.onnx"))


def rewritten_models() -> Path:
    """The models in the form that Likeness gives them."""
    folder = fresh("rewritten-models")
    run(HARNESS, "rewrite-models", folder)
    return folder


def dequantize(source: Path, target: Path) -> None:
    """Writes the model with plain float weights, the form that OpenCV 5 loads and runs fastest."""
    graph = onnx.load(source).graph
    known = {tensor.name: numpy_helper.to_array(tensor) for tensor in graph.initializer}
    nodes = []
    for node in graph.node:
        if node.op_type == "DequantizeLinear":
            values, *factors = (known[name] for name in node.input)
            options = {option.name: option.i for option in node.attribute}
            if options.get("block_size") and factors[0].ndim:
                axis = options.get("axis", 1)
                blocks = np.arange(values.shape[axis]) // options["block_size"]
                factors = [factor.take(blocks, axis) for factor in factors]
            zero = factors[1] if len(factors) > 1 else 0
            known[node.output[0]] = ((values.astype("f") - zero) * factors[0]).astype("f")
        elif node.op_type == "Reshape" and all(name in known for name in node.input):
            known[node.output[0]] = known[node.input[0]].reshape(known[node.input[1]])
        else:
            nodes.append(node)
    if "yunet" in source.name:
        for side, name in zip(graph.input[0].type.tensor_type.shape.dim[2:], "hw", strict=True):
            side.dim_param = name
        for output in graph.output:
            output.type.tensor_type.shape.dim[1].dim_param = output.name
    used = {name for node in nodes for name in node.input}
    weights = [numpy_helper.from_array(value, name) for name, value in known.items() if name in used]
    plain = helper.make_graph(nodes, source.stem, graph.input[:1], graph.output, weights)
    onnx.save(helper.make_model(plain, opset_imports=[helper.make_opsetid("", 21)], ir_version=10), target)


def float_models() -> Path:
    def make(folder: Path) -> None:
        for name in ("yunet", "sface"):
            dequantize(model_file(name), folder / f"{name}.onnx")

    return cached("float-models", make)


@cache
def opencv_models() -> tuple[Any, Any]:
    detector = cv2.FaceDetectorYN.create(str(float_models() / "yunet.onnx"), "", (320, 320), 0.7)
    return detector, cv2.FaceRecognizerSF.create(str(float_models() / "sface.onnx"), "")


def recipe(photo: Path) -> int:
    """Decodes whole, shrinks to 1024 px, detects, aligns and embeds. Returns the number of faces."""
    detector, embedder = opencv_models()
    is_heic = photo.suffix == ".heic"
    image = np.asarray(pillow_heif.open_heif(photo, bgr_mode=True)) if is_heic else cv2.imread(str(photo))
    scale = 1024 / max(image.shape[:2])
    small = cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    detector.setInputSize(small.shape[1::-1])
    faces = detector.detect(small)[1]
    if faces is None:
        return 0
    faces[:, :14] /= scale
    for face in faces:
        embedder.feature(embedder.alignCrop(image, face))
    return len(faces)


@cache
def bare_request(path: Path, input_name: str, shape: tuple[int, ...]) -> Any:
    core = openvino.Core()
    model = core.read_model(path)
    model.reshape({input_name: list(shape)})
    options = {"NUM_STREAMS": 1, "INFERENCE_NUM_THREADS": 1, "ENABLE_CPU_PINNING": False}
    request = core.compile_model(model, "CPU", options).create_infer_request()
    request.get_tensor(input_name).data.fill(100)
    return request


def floor(photo: Path, faces: int, models: Path) -> None:
    """The cheapest decode that a JPEG has, one run of the detector, and one of the embedder for each face."""
    cv2.imread(str(photo), cv2.IMREAD_REDUCED_GRAYSCALE_8)
    bare_request(model_file("yunet", models), "input", (1, 3, 736, 1024)).infer(share_outputs=True)
    for _ in range(faces):
        bare_request(model_file("sface", models), "data", (1, 3, 112, 112)).infer(share_outputs=True)
