"""How many Objective-C classes of real source are exact, with no flags."""

from collections.abc import Iterator

from .bench import Bench, Quote


def count(bench: Bench, package: str, folder: str) -> tuple[int, int]:
    report = bench.report("list", bench.package(package) / folder)
    classes = [each for each in report["types"] if each["kind"] == "class"]
    return len(classes), sum(each["certainty"] == "exact" for each in classes)


def measure(bench: Bench) -> Iterator[Quote]:
    classes, exact = count(bench, "react-native", "React")
    yield Quote("README.md", f"{exact} of {classes} classes exact")
    yield Quote("docs/benchmarks/source.md", f"| `React` | {classes} | {exact} |")
    classes, exact = count(bench, "cordova", "CordovaLib")
    yield Quote("docs/benchmarks/source.md", f"| `CordovaLib` | {classes} | {exact} |")
