"""Classes that Xcode built, against the layouts that an independent reader found in them (layouts/)."""

import json
from collections.abc import Iterator

from .bench import HERE, Bench, Json, Quote, expect_none


def differences(expected: Json, found: Json) -> Iterator[str]:
    offsets = {field["name"]: field["offset"] for field in found["fields"]}
    pairs = {"ivars": (list(expected["offsets"]), list(offsets))}
    # That reader lays out nothing that Swift leaves to run time, and knows no system class's size.
    if expected["size"] is not None or not expected["swift"]:
        pairs["stored sizes"] = (expected["compiled"], found["compiled"])
        pairs["offsets"] = (list(expected["offsets"].values()), list(offsets.values()))
    if expected["size"] is not None:
        pairs["size"] = (expected["size"], found["size"])
    for what, (right, ours) in pairs.items():
        if right != ours:
            yield f"{what} {ours}, not {right}"


def measure(bench: Bench) -> Iterator[Quote]:
    count = 0
    faults = []
    for path in sorted((HERE / "layouts").glob("*.json")):
        expected = json.loads(path.read_text())
        report = bench.report("show", bench.package(expected["package"]) / expected["path"], "--arch", expected["arch"])
        found = {each.get("runtime_name", each["name"]): each for each in report["types"]}
        for name, layout in expected["classes"].items():
            count += 1
            causes = differences(layout, found[name]) if name in found else iter(["it is not listed"])
            faults += [f"{name}: {cause}" for cause in causes]
    expect_none(faults)
    yield Quote("docs/binaries.md", f"{count} classes that Xcode built")
