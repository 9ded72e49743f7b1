"""The demangler against Swift's own, on every type that the frameworks' symbols name.

It runs `swift-demangle`, or the command in the variable SWIFT_DEMANGLE.
"""

import os
import re
import shlex
from collections.abc import Iterator

from .bench import Bench, Quote, expect_none, output_of
from .swift_corpus import dsym_of, frameworks, probe

# Descriptors, metadata, the accessors and caches of metadata, and the names that hide behind a function.
TYPE_SYMBOL = re.compile(r"_\$s(\w+)(?:Mn|Ma|MD|Md|N)|_\$s(\w+)Mp|_get_type_metadata (\w+)[ .].*")

# From Swift's notation to ours, which leaves out what no layout depends on.
NOTATION = [
    (r"<<opaque return type of .*?>>\.\d+", "some"),
    (r"^<[^>]*>", ""),
    (r"^(\w+) #\d+ in (?:.* in )?([\w.]+)\.\w+\(.*", r"\2.\1"),
    (r"\((\w+) in _[0-9A-F]{32}\)", r"\1"),
    (r"\(extension in (\w+)\):\w+\.", r"\1."),
    (r"related decl '\w' for (\w+)", r"\1.Error"),
    (r"__C_Synthesized", "__C"),
    (r"__owned", "consuming"),
    (r"__shared", "borrowing"),
    (r"@thick |@escaping |@autoclosure ", ""),
    (r"Swift\.AnyObject", "AnyObject"),
    (r"-> \(\)(?! (->|throws|async))", "-> Void"),
    (r"(?<!__C)\.Protocol\b", ".Type"),
]


def type_names(bench: Bench) -> list[str]:
    names = set()
    for configuration in ("debug", "release"):
        for binary in frameworks(bench, "arm64", configuration):
            for symbol in output_of("llvm-nm-19", "--just-symbol-name", binary, dsym_of(binary)).splitlines():
                if match := TYPE_SYMBOL.fullmatch(symbol):
                    names.add(match[1] or match[3] or f"{match[2]}_p")
    return sorted(names)


def in_our_notation(text: str) -> str:
    for theirs, ours in NOTATION:
        text = re.sub(theirs, ours, text)
    return text


def bare(text: str) -> str:
    return re.sub(r"\bany |[() ]", "", text)


def agree(ours: str, theirs: str) -> bool:
    """We cut a very long spelling short."""
    right = bare(in_our_notation(theirs))
    return right.startswith(bare(ours.removesuffix("..."))[:-3]) if ours.endswith("...") else bare(ours) == right


def measure(bench: Bench) -> Iterator[Quote]:
    names = type_names(bench)
    command = shlex.split(os.environ.get("SWIFT_DEMANGLE", "swift-demangle"))
    # Our tree does not say that a result is `sending` (YT), and after that Swift 6.0 prints no effects.
    symbols = "".join(f"$s{name.replace('YTc', 'c')}\n" for name in names)
    theirs = output_of(*command, "--compact", "--no-sugar", stdin=symbols).splitlines()
    ours = probe(bench, "demangle", stdin="".join(f"{name}\n" for name in names))
    expect_none(
        [
            f"{name}: {found}, not {right}"
            for name, found, right in zip(names, ours, theirs, strict=True)
            if not agree(found, right)
        ]
    )
    yield Quote("docs/binaries.md", f"{len(names):,} type names")
