"""Runs the figures, and compares what they measure with the manual."""

import argparse
import importlib
import os
import sys
from pathlib import Path

from .bench import HERE, ROOT, Bench, FigureError, Quote

FIGURES = sorted(path.stem.removeprefix("figure_") for path in HERE.glob("figure_*.py"))


def is_in_manual(quote: Quote) -> bool:
    """Line breaks and indentation do not count."""
    return " ".join(quote.words.split()) in " ".join((ROOT / quote.page).read_text().split())


def check(name: str, bench: Bench) -> bool:
    agrees = True
    try:
        for quote in importlib.import_module(f".figure_{name}", __package__).measure(bench):
            found = is_in_manual(quote)
            print(f"{name}: {quote.page} {'says' if found else 'SHOULD SAY'}: {quote.words}", flush=True)
            agrees &= found
    except (FigureError, OSError) as error:
        print(f"{name}: FAILED: {error}", flush=True)
        return False
    return agrees


def main() -> int:
    caches = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"))
    parser = argparse.ArgumentParser(prog="check-figures", description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="the build folder to measure")
    parser.add_argument("--cache", type=Path, default=caches / "ivarfit-corpus", help="where packages are kept")
    parser.add_argument("figures", nargs="*", metavar="FIGURE", help=f"any of {', '.join(FIGURES)}; all if none")
    options = parser.parse_args()
    if unknown := [name for name in options.figures if name not in FIGURES]:
        parser.error(f"there is no figure {unknown[0]}; choose from {', '.join(FIGURES)}")
    bench = Bench(options.build.resolve(), options.cache.resolve())
    results = [check(name, bench) for name in options.figures or FIGURES]
    return 0 if all(results) else 1


sys.exit(main())
