"""What a figure is measured with: the built product, and pinned packages from npm."""

import hashlib
import json
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]

Json = dict[str, Any]


class FigureError(Exception):
    """A figure could not be measured, or the product gave a wrong answer."""


@dataclass(frozen=True)
class Quote:
    """Words that a page of the manual must hold."""

    page: str
    words: str


def output_of(*command: str | Path, folder: Path | None = None, stdin: str = "") -> str:
    result = subprocess.run(command, cwd=folder, input=stdin, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        raise FigureError(f"{' '.join(map(str, command))} exited with {result.returncode}: {result.stderr}")
    return result.stdout


def expect_none(faults: list[str]) -> None:
    if faults:
        raise FigureError("\n  ".join([f"{len(faults)} wrong:", *faults]))


def unpack(archive: Path, folder: Path) -> None:
    folder.mkdir()
    output_of("tar", "--no-same-owner", "-xf", archive, "-C", folder)


@dataclass(frozen=True)
class Bench:
    build: Path
    cache: Path

    def package(self, name: str) -> Path:
        """The folder of a package in packages.json. It is fetched once, and nothing in it is run."""
        pin = json.loads((HERE / "packages.json").read_text())[name]
        folder = self.cache / str(pin["package"]).replace("/", "-")
        if folder.exists():
            return folder
        self.cache.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=self.cache) as scratch:
            output_of("npm", "pack", "--ignore-scripts", pin["package"], folder=Path(scratch))
            tarball = next(Path(scratch).glob("*.tgz"))
            if hashlib.sha256(tarball.read_bytes()).hexdigest() != pin["sha256"]:
                raise FigureError(f"{pin['package']} does not match its pinned checksum")
            unpack(tarball, Path(scratch, "all"))
            for inner in list(Path(scratch, "all").rglob("[!.]*.tar.gz")):
                unpack(inner, inner.with_name(f"{inner.name}.d"))
            Path(scratch, "all/package").rename(folder)
        return folder

    def report(self, *arguments: str | Path) -> Json:
        """The JSON of `ivarfit ARGUMENTS`."""
        report: Json = json.loads(output_of(self.build / "bin/ivarfit", *arguments, "--format", "json"))
        return report
