"""The frameworks that Xcode built from Swift, which the figures about Swift share."""

from pathlib import Path

from .bench import Bench, output_of

SLICES = {"arm64": "ios-arm64", "x86_64": "ios-arm64_x86_64-simulator"}


def frameworks(bench: Bench, arch: str, configuration: str = "release") -> list[Path]:
    """The binary of each. Sentry comes in one configuration only."""
    folders = [
        bench.package(name) / "prebuilds/output" / configuration for name in ("expo-core", "expo-ui", "expo-video")
    ]
    folders.append(bench.package("sentry"))
    bundles = (bundle for folder in folders for bundle in sorted(folder.rglob(f"{SLICES[arch]}/[!.]*.framework")))
    return [bundle / bundle.stem for bundle in bundles]


def dsym_of(binary: Path) -> Path:
    return binary.parents[1] / "dSYMs" / f"{binary.parent.name}.dSYM" / "Contents/Resources/DWARF" / binary.name


def probe(bench: Bench, *arguments: str | Path, stdin: str = "") -> list[str]:
    """The lines that tests/probe/swift_probe.cpp prints."""
    output_of("cmake", "--build", bench.build, "--target", "swift_probe")
    return output_of(bench.build / "tests/swift_probe", *arguments, stdin=stdin).splitlines()
