"""Swift types read from source alone, against the binaries that Xcode built from that source."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from .bench import Bench, Json, Quote, expect_none

MODULES = {"expo-core": "ExpoModulesCore", "expo-ui": "ExpoUI", "expo-video": "ExpoVideo"}


def swift_types(report: Json, module: str) -> dict[str, list[Json]]:
    """By their names without the module. Private types may share one."""
    found = defaultdict(list)
    for each in report["types"]:
        if "swift_name" in each and not each.get("generic_parameters"):
            found[each["swift_name"].removeprefix(f"{module}.")].append(each)
    return found


def layout_of(described: Json) -> object:
    """An empty field may be stored at any offset, and an ivar list may leave out an actor's hidden field."""
    fields = [
        (field["name"], field["offset"], field["size"])
        for field in described["fields"]
        if field["size"] and field["name"] != "$defaultActor"
    ]
    if described["kind"] == "swift_class":
        return described["compiled"]["instance_size"], fields
    return described["size"], described["alignment"], fields if described["kind"] == "swift_struct" else None


def compare(built: Json, read: Json, module: str) -> Iterator[tuple[str, str]]:
    """The outcome for each type that the binary sizes exactly. Those of function bodies are not in `read`."""
    from_source = swift_types(read, module)
    for name, namesakes in swift_types(built, module).items():
        for truth in (each for each in namesakes if each["certainty"] == "exact"):
            candidates = from_source.get(name, [])
            if not candidates:
                yield "missing", name
            elif any(layout_of(each) == layout_of(truth) and each["certainty"] != "unknown" for each in candidates):
                yield "agrees", name
            else:
                yield min(each["certainty"] for each in candidates), name


def binary_of(package: Path, module: str) -> Path:
    return next((package / "prebuilds/output/release").rglob(f"ios-arm64/{module}.framework")) / module


def measure(bench: Bench) -> Iterator[Quote]:
    core = bench.package("expo-core")
    for name, module in MODULES.items():
        package = bench.package(name)
        built = bench.report("show", binary_of(package, module), "--with", binary_of(core, MODULES["expo-core"]))
        read = bench.report("show", package / "ios", "--with", core / "ios")
        outcomes = list(compare(built, read, module))
        expect_none([f"{module}.{each} is exact and wrong" for outcome, each in outcomes if outcome == "exact"])
        counts = Counter(outcome for outcome, _ in outcomes)
        cells = (len(outcomes), *(counts[column] for column in ("agrees", "assumed", "unknown", "missing")))
        yield Quote("docs/benchmarks/swift-source.md", f"| {module} | {' | '.join(map(str, cells))} |")
