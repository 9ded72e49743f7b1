"""Compares random types with a real compiler: as source, and as the object file that it makes of them."""

import argparse
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

from .answers import faults_in_report, from_compiler
from .generate import random_source

HERE = Path(__file__).parent
TYPES_IN_A_FILE = 250
# With no SDK, nothing but library.swift.in can be imported.
FLAGS = [
    *["-O", "-disable-llvm-optzns", "-parse-as-library", "-module-name", "App", "-suppress-warnings"],
    *["-disable-implicit-concurrency-module-import", "-disable-implicit-string-processing-module-import"],
    *["-disable-objc-attr-requires-foundation-module", "-disable-legacy-type-info"],
    *["-disable-autolinking-runtime-compatibility", "-import-objc-header", str(HERE / "imported.h")],
]


def run(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="compare-with-swift", description=__doc__)
    parser.add_argument("--frontend", type=shlex.split, default="swiftc -frontend", help="how to run swift-frontend")
    parser.add_argument("--build", type=Path, default=Path("build"), help="the folder of a build with its tests")
    parser.add_argument("--count", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--target", default="arm64-apple-ios15.0")
    parser.add_argument("--only", choices=["source", "binary"], help="compiling to a binary takes most of the time")
    parser.add_argument("--save", type=Path, help="write the last file and the compiler's answers into this folder")
    return parser.parse_args()


def compare_file(options: argparse.Namespace, folder: Path, seed: int, count: int) -> tuple[int, list[str]]:
    """How many types the compiler gave figures for, and each disagreement."""
    arch = options.target.split("-")[0]
    word = 8 if arch in ("arm64", "arm64e", "x86_64") else 4
    source, ir, binary = (folder / f"random.{suffix}" for suffix in ("swift", "ll", "o"))
    # On 32-bit systems the real String is unlike the one in library.swift.in.
    source.write_text(random_source(seed, count, with_string=word == 8))
    run(*options.frontend, "-emit-ir", "-target", options.target, "-I", folder, *FLAGS, source, "-o", ir)
    truth = from_compiler(ir.read_text(), word)
    if options.save:
        (options.save / source.name).write_text(source.read_text())
        lines = (" ".join(map(str, [name, *figures])) + "\n" for name, figures in truth.items())
        (options.save / f"random.{arch}.txt").write_text("".join(lines))

    faults = []
    listing = [options.build / "bin/ivarfit", "list", "--arch", arch, "--format", "json"]
    if options.only != "binary":
        faults += [f"source: {fault}" for fault in faults_in_report(run(*listing, source), truth)]
    if options.only != "source":
        run(*options.frontend, "-c", "-target", options.target, ir, "-o", binary)
        faults += [f"binary: {fault}" for fault in faults_in_report(run(*listing, binary), truth)]
        # A report takes the figures that a binary stores. The probe works them out from the fields alone.
        rows = run(options.build / "tests/swift_probe", "engine", arch, binary).splitlines()
        faults += [f"fields: {row}" for row in rows if not row.startswith(("agrees", "unstored"))]
    return len(truth), faults


def main() -> int:
    options = parse_options()
    compared = disagreements = 0
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        library = ["-emit-module", "-O", "-parse-stdlib", "-module-name", "Swift", "-target", options.target]
        # Under its own name it would be taken for part of any Swift project that is read in this checkout.
        stand_in = folder / "library.swift"
        stand_in.write_text((HERE / "library.swift.in").read_text())
        run(*options.frontend, *library, stand_in, "-o", folder / "Swift.swiftmodule")
        stand_in.unlink()
        for seed, start in enumerate(range(0, options.count, TYPES_IN_A_FILE), options.seed):
            count, faults = compare_file(options, folder, seed, min(TYPES_IN_A_FILE, options.count - start))
            compared += count
            disagreements += len(faults)
            for fault in faults:
                print(f"seed {seed}, {fault}", flush=True)
    print(f"{options.target}: {compared} of {options.count} types compared, {disagreements} disagreements")
    return 1 if disagreements or not compared else 0


sys.exit(main())
