"""Times the contestants on one job, and prints the nanoseconds per message of each that gets the verdicts right."""

import json
import sys
import time
import warnings
from importlib import import_module
from pathlib import Path

import fastjsonschema
import jsonschema

folder, rounds, *only = Path(sys.argv[1]), int(sys.argv[2]), *sys.argv[3:]
job = json.loads((folder / "job.json").read_text())
sys.path.insert(0, str(folder))
warnings.simplefilter("ignore")
ours = import_module("ours")
texts = [text.encode() for text in job["valid"]]


def with_fastjsonschema():
    # Like the others, it is not to fill in defaults.
    validate = fastjsonschema.compile(job["schema"], use_default=False, use_formats=False)
    return lambda text: validate(json.loads(text))


def with_jsonschema():
    validate = jsonschema.validators.validator_for(job["schema"])(job["schema"]).validate
    return lambda text: validate(json.loads(text))


def with_pydantic():
    from datamodel_code_generator import DataModelType, InputFileType, generate

    options = {"input_file_type": InputFileType.JsonSchema, "output_model_type": DataModelType.PydanticV2BaseModel}
    # Formats only annotate.
    plain = json.loads(json.dumps(job["schema"]), object_hook=without_format)
    generate(json.dumps(plain), output=folder / "theirs.py", class_name="Root", formatters=[], **options)
    return import_module("theirs").Root.model_validate_json


def without_format(schema):
    return {key: value for key, value in schema.items() if key != "format" or not isinstance(value, str)}


PREPARATIONS = {
    "parse": lambda: getattr(ours, f"parse_{job['stem']}"),
    "loads": lambda: json.loads,
    "fastjsonschema": with_fastjsonschema,
    "jsonschema": with_jsonschema,
    "pydantic": with_pydantic,
}

contestants, notes = {}, []
for name in only or PREPARATIONS:
    try:
        contestant = PREPARATIONS[name]()
        for text in texts:
            contestant(text)
        contestants[name] = contestant
    except Exception as error:  # noqa: BLE001
        notes.append(f"{name} is left out: {type(error).__name__}: {str(error).splitlines()[0][:100]}")

best = {}
for turn in range(rounds):
    for name, contestant in contestants.items():
        # A slow one needs few rounds.
        if turn >= 3 and best[name] * len(texts) > 5e7:
            continue
        start = time.process_time_ns()
        for text in texts:
            contestant(text)
        best[name] = min(best.get(name, float("inf")), (time.process_time_ns() - start) / len(texts))
print(json.dumps({"times": best, "notes": notes}))
