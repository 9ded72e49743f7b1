"""Layouts as plain numbers: the compiler's, from the LLVM IR that it writes, and ivarfit's, from its JSON."""

import json
import re

# For a value: size, alignment, extra inhabitants, then offsets. For a class: its size, then offsets.
Answers = dict[str, list[int]]

METADATA = re.compile(r'^@"\$s3App\d+(T\d+)[VO]Mf" = .*?ptr @"([^"]+WV)", i\d+ 51[23], ptr [^,}]+(.*)', re.MULTILINE)
WITNESSES = re.compile(r'^@"(\S+WV)" = .*? i\d+ (\d+), i\d+ \d+, i32 (\d+), i32 (\d+)', re.MULTILINE)
CLASS = re.compile(r"^@_DATA__TtC3App\d+(T\d+) = .*?\{ i32 \d+, i32 \d+, i32 (\d+)", re.MULTILINE)
OFFSET = re.compile(r'^@"\$s3App\d+(T\d+)C\S+Wvd" = \D+ i\d+ (\d+)', re.MULTILINE)


def shared_table(symbol: str, word: int) -> list[int]:
    """The figures of a table that the runtime provides, which its name tells."""
    if bits := re.fullmatch(r"\$sBi(\d+)_WV", symbol):
        return [int(bits[1]) // 8, min(int(bits[1]) // 8, 16), 0]
    if symbol == "$sytWV":
        return [0, 1, 0]
    words = 2 if symbol == "$syycWV" else 1
    return [words * word, word, 0x7FFFFFFF if word == 8 else 4096]


def from_compiler(ir: str, word: int) -> Answers:
    tables = {
        name: [int(size), (int(flags) & 0xFF) + 1, int(extra)] for name, size, flags, extra in WITNESSES.findall(ir)
    }
    answers: Answers = {}
    for name, table, rest in METADATA.findall(ir):
        offsets = [int(offset) for offset in re.findall(r"i32 (\d+)", rest)]
        answers[name] = (tables.get(table) or shared_table(table, word)) + offsets
    classes = {name: [int(size)] for name, size in CLASS.findall(ir)}
    for name, offset in OFFSET.findall(ir):
        classes.get(name, []).append(int(offset))
    return answers | classes


def faults_in_report(report: str, truth: Answers) -> list[str]:
    """Each way in which `ivarfit list --format json` differs from the compiler."""
    types = {each["name"].split(".")[-1]: each for each in json.loads(report)["types"]}
    faults = []
    for name, expected in truth.items():
        each = types.get(name)
        if each is None or each["certainty"] != "exact":
            faults.append(f"{name}: {each['reasons'] if each else 'not listed'}")
            continue
        is_class = each["kind"] == "swift_class"
        found = [each["unaligned_size"]] if is_class else [each["size"], each["alignment"], each["extra_inhabitants"]]
        if each["kind"] != "swift_enum":
            # The compiler may give an empty field any offset.
            offsets = zip(each["fields"], expected[len(found) :], strict=False)
            found += [field["offset"] if field["size"] else theirs for field, theirs in offsets]
        if found != expected:
            faults.append(f"{name}: {found}, not {expected}")
    return faults
