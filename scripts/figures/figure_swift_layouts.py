"""Swift's layouts in frameworks that Xcode built: those that it stored, and those that it left to run time.

ivarfit finds metadata by searching for it. The reader here shares nothing with that: it goes by the dSYM's symbols.
"""

import re
import struct
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from .bench import Bench, Json, Quote, expect_none, output_of
from .swift_corpus import SLICES, dsym_of, frameworks, probe

KINDS = {16: "swift_class", 17: "swift_struct", 18: "swift_enum"}
AT_RUN_TIME, IMPORTED = 1, 2
# The size and alignment of the runtime's own value witness tables.
SHARED_TABLES = {"yt": (0, 1), "yyc": (16, 8), "Bo": (8, 8), "BO": (8, 8), "Bb": (8, 8), "Bi128_": (16, 16)} | {
    f"Bi{8 * size}_": (size, size) for size in (1, 2, 4, 8)
}


@dataclass(frozen=True)
class Described:
    """A type as its binary has it. `name` is the last part of its name."""

    name: str
    kind: str
    at_run_time: bool
    figures: tuple[int, ...] = ()
    offsets: tuple[int, ...] = ()


class Framework:
    """In these libraries an address is an offset in the slice."""

    def __init__(self, binary: Path, arch: str) -> None:
        with tempfile.TemporaryDirectory() as scratch:
            thin = binary
            if "simulator" in SLICES[arch]:
                thin = Path(scratch, "thin")
                output_of("llvm-lipo-19", binary, "-thin", arch, "-output", thin)
            self.bytes = thin.read_bytes()
            binds = output_of("llvm-objdump-19", "--macho", "--dyld-info", "--bind", thin)
        self.shared_tables = {
            int(address, 16): SHARED_TABLES[name]
            for address, name in re.findall(r"^\S+ +\S+ +0x(\w+) .* _\$s(\w+)WV$", binds, re.MULTILINE)
        }
        listing = output_of("llvm-nm-19", f"--arch={arch}", dsym_of(binary))
        self.symbols = {name: int(at, 16) for at, name in re.findall(r"^(\w+) \w _\$s(\w+)$", listing, re.MULTILINE)}

    def numbers(self, form: str, address: int) -> tuple[int, ...]:
        return struct.unpack_from(f"<{form}", self.bytes, address)

    def metadata(self, mangled: str) -> int:
        """0 if there is none. A private type has a symbol only for the words that lead up to it."""
        if f"{mangled}N" in self.symbols or f"{mangled}Mf" not in self.symbols:
            return self.symbols.get(f"{mangled}N", 0)
        return self.symbols[f"{mangled}Mf"] + (24 if mangled.endswith("C") else 16)

    def value_figures(self, mangled: str) -> tuple[int, ...]:
        if f"{mangled}WV" in self.symbols:
            size, _, flags = self.numbers("QQI", self.symbols[f"{mangled}WV"] + 64)
            return () if flags & 0x400000 else (size, (flags & 0xFF) + 1)
        if pattern := self.symbols.get(f"{mangled}MP"):
            return self.shared_tables.get((pattern + 12 + self.numbers("i", pattern + 12)[0]) & ~1, ())
        return self.shared_tables.get(self.metadata(mangled) - 8, ())

    def types(self) -> Iterator[Described]:
        for symbol, descriptor in self.symbols.items():
            if not symbol.endswith("Mn"):
                continue
            flags, _, distance, _, _, field_count, offsets_position = self.numbers("Iiiiiii", descriptor)
            if flags >> 16 & 3 == IMPORTED:
                continue
            start = descriptor + 8 + distance
            name = self.bytes[start : self.bytes.index(0, start)].decode()
            kind = KINDS[flags & 31]
            at_run_time = flags >> 16 & 3 == AT_RUN_TIME
            metadata = self.metadata(symbol[:-2])
            figures = offsets = tuple[int, ...]()
            if kind != "swift_class":
                figures = self.value_figures(symbol[:-2])
            elif metadata and not at_run_time:
                figures = self.numbers("I", metadata + 48)
            if kind == "swift_struct" and figures and metadata:
                offsets = self.numbers(f"{field_count}I", metadata + 8 * offsets_position)
            yield Described(name, kind, at_run_time and not figures, figures, offsets)


def is_as_stored(stored: Described, found: Json) -> bool:
    if stored.kind == "swift_class":
        return (found["compiled"]["instance_size"],) == stored.figures and found["certainty"] != "unknown"
    # An empty field may be stored at any offset.
    offsets = zip(stored.offsets, found.get("fields", []), strict=False)
    return (
        (found["size"], found["alignment"]) == stored.figures
        and found["certainty"] == "exact"
        and all(offset == field["offset"] or field["size"] == 0 for offset, field in offsets)
    )


def outcome_at_run_time(namesakes: list[Json]) -> str:
    """One of the frameworks' dependencies, ExpoModulesJSI, is not published as a binary."""
    reasons = [reason for each in namesakes if each["certainty"] == "unknown" for reason in each["reasons"]]
    if not reasons:
        return "sized"
    return "lacks_dependency" if all("ExpoModulesJSI" in reason for reason in reasons) else "unsized"


def measure_slice(bench: Bench, arch: str) -> Quote:
    binaries = frameworks(bench, arch)
    reported = defaultdict(list)
    for each in bench.report("show", *binaries, "--arch", arch)["types"]:
        reported[Path(each["image"]).name, each["kind"], each.get("swift_name", "").split(".")[-1]].append(each)

    counts = Counter[str]()
    faults = []
    for binary in binaries:
        for stored in Framework(binary, arch).types():
            namesakes = reported[binary.name, stored.kind, stored.name]
            counts.update(types=1, stored=bool(stored.figures))
            if not namesakes or (stored.figures and not any(is_as_stored(stored, each) for each in namesakes)):
                faults.append(f"{arch} {binary.name}: not reported as {stored}")
            if stored.at_run_time:
                counts[outcome_at_run_time(namesakes)] += 1

    outcomes = [line.split("\t") for line in probe(bench, "engine", arch, *binaries)]
    faults += [f"{arch} {name}: {cause}" for outcome, name, cause in outcomes if outcome in ("differs", "problem")]
    expect_none(faults)
    counts["confirmed"] = sum(outcome == "agrees" for outcome, _, _ in outcomes)
    cells = (
        f"{counts[column]:,}" for column in ("types", "stored", "confirmed", "sized", "lacks_dependency", "unsized")
    )
    return Quote("docs/binaries.md", f"| {arch} | {' | '.join(cells)} |")


def measure(bench: Bench) -> Iterator[Quote]:
    for arch in SLICES:
        yield measure_slice(bench, arch)
