"""Writes a file of random declarations, each of which may use those before it."""

import random

PREAMBLE = """\
public protocol Plain {}
public protocol Other {}
public protocol Refined: Plain {}
public protocol Bound: AnyObject {}
public protocol Derived: Bound {}
@objc public protocol Foreign {}
public class Native {}
public class Bridged: NSObject {}
"""
NUMBERS = ["Bool", "Bool", "Int8", "Int16", "Int32", "Int64", "Int", "Float", "Double"]
REFERENCES = [
    *["Native", "Native", "Bridged", "NSObject", "AnyObject", "(any Bound)", "(any Derived)", "(any Foreign)"],
    *["(any Bound & Plain)", "(any Native & Plain)", "(any Plain & AnyObject)", "(any Foreign & Other)"],
]
OTHERS = [
    *[
        "()",
        "Never?",
        "Result<Int, Never>",
        "[Int]",
        "UnsafeRawPointer",
        "Any",
        "(any Plain)",
        "(any Plain & Other)",
        "(any Error)",
    ],
    *["(any Refined & Plain)", "(any Plain & Sendable)", "(any Sendable)", "(any Error & Sendable)"],
    *["(() -> Void)", "(@convention(c) () -> Void)", "(@convention(block) () -> Void)"],
    *["Int.Type", "Native.Type", "NSObject.Type", "Any.Type", "(any Plain.Type)", "(any Foreign.Type)"],
]
# Deeper types only grow larger, which tests nothing more.
DEEPEST = 3


class Generator:
    def __init__(self, seed: int, with_string: bool) -> None:
        self.random = random.Random(seed)
        self.others = [*OTHERS, *["String"] * 3] if with_string else OTHERS
        # Each declaration's name, generic parameters and depth.
        self.values: list[tuple[str, list[str], int]] = []
        self.classes: list[tuple[str, list[str], int]] = []
        self.parameters: list[str] = []
        self.depth = 0

    def chance(self, share: float) -> bool:
        return self.random.random() < share

    def use(self, declared: list[tuple[str, list[str], int]], room: int) -> str:
        name, parameters, depth = self.random.choice(declared[-60:])
        self.depth = max(self.depth, depth + 1)
        arguments = ["Native" if ":" in parameter else self.type(room - 1) for parameter in parameters]
        return f"{name}<{', '.join(arguments)}>" if arguments else name

    def type(self, room: int = 2) -> str:
        if self.parameters and self.chance(0.35):
            return self.random.choice(self.parameters).split(":")[0]
        roll = self.random.random() * (1 if room > 0 else 0.5)
        if roll < 0.25:
            return self.random.choice(NUMBERS)
        if roll < 0.38:
            return self.random.choice(REFERENCES)
        if roll < 0.5:
            return self.random.choice(self.others)
        if roll < 0.64:
            return self.type(room - 1) + "?"
        if roll < 0.72:
            return f"({', '.join(self.type(room - 1) for _ in range(self.random.randint(2, 3)))})"
        if roll < 0.74:
            return f"Result<{self.type(room - 1)}, {self.type(room - 1)}>"
        if roll < 0.75:
            return f"Range<{self.type(room - 1)}>"
        return self.use(self.values, room) if self.values else "Int"

    def property(self, name: str) -> str:
        if not self.chance(0.08):
            return f"{self.random.choice(['let', 'var'])} {name}: {self.type()}"
        ownership = self.random.choice(["weak", "unowned", "unowned(unsafe)"])
        optional = "?" if ownership == "weak" or self.chance(0.4) else ""
        return f"{ownership} var {name}: {self.random.choice(REFERENCES)}{optional}"

    def properties(self, name: str) -> list[str]:
        return [self.property(f"{name.lower()}_{index}") for index in range(self.random.randint(0, 4))]

    def cases(self) -> list[str]:
        cases = [
            f"{'indirect ' if self.chance(0.08) else ''}case p{index}({self.type()})"
            for index in range(self.random.choice([0, 1, 1, 2, 2, 2, 3, 3, 5]))
        ]
        empty = self.random.choice([254, 255, 257] if self.chance(0.01) else [0, 0, 0, 1, 1, 2, 3, 7])
        if empty > 0:
            cases.append("case " + ", ".join(f"e{index}" for index in range(empty)))
        self.random.shuffle(cases)
        return cases

    def declaration(self, name: str, generic: bool) -> str:
        self.depth = 0
        self.parameters = self.random.choice([["A"], ["A"], ["A", "B"], ["A: AnyObject"]]) if generic else []
        heading = f"{name}<{', '.join(self.parameters)}>" if generic else name
        kind = self.random.choice(["struct"] * 4 + ["enum"] * 5 + ["class"])
        members = self.cases() if kind == "enum" else self.properties(name)
        if kind == "class":
            inherits = bool(self.classes) and self.chance(0.5)
            if inherits:
                heading += ": " + self.use(self.classes, 1)
            elif self.chance(0.3):
                heading += ": NSObject"
            members.append(("override " if inherits else "") + "init?(failing: ()) { return nil }")
        # A class cannot have a property of an enum with no cases.
        if self.depth < DEEPEST and (members or kind == "struct"):
            (self.classes if kind == "class" else self.values).append((name, self.parameters, self.depth))
        return f"public {kind} {heading} {{ {'; '.join(members)} }}\n"


def random_source(seed: int, count: int, with_string: bool) -> str:
    """`count` types named T0, T1 and so on, and among them generic ones, which are tested through their uses."""
    generator = Generator(seed, with_string)
    lines = [PREAMBLE]
    for index in range(count):
        if generator.chance(0.15):
            lines.append(generator.declaration(f"G{index}", generic=True))
        lines.append(generator.declaration(f"T{index}", generic=False))
    return "".join(lines)
