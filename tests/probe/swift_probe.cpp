// Shows what no report does, for scripts/check-figures:
//
//   swift_probe demangle             each line of input, a mangled type, in full
//   swift_probe engine ARCH FILE...  each stored layout of the files against the engine's own answer
#include <fmt/core.h>

#include <iostream>
#include <span>
#include <string>
#include <vector>

#include "binary/reader.h"
#include "support/error.h"
#include "support/swift_modules.h"
#include "swift/demangle/demangle.h"
#include "swift/layout/engine.h"
#include "swift/types/spelling.h"

namespace ivarfit {
namespace {

void demangle_lines() {
  swift::TypePool types;
  for (std::string line; std::getline(std::cin, line);) {
    const auto failure = failure_of([&] {
      fmt::print("{}\n", swift::spelling_of(test::with_modules(swift::demangle_type(line, types), types)));
    });
    if (failure) fmt::print("refused: {}\n", *failure);
  }
}

std::string text_of(swift::Figures figures) {
  return fmt::format("{}/{}/{}", figures.size, figures.alignment, figures.extra_inhabitants);
}

/// Empty if they agree. An empty field may be stored at any offset.
std::string disagreement(const swift::Declaration& type, const swift::Anatomy& computed) {
  if (type.stored && type.stored->figures != computed.whole.figures())
    return fmt::format("{}, not {}", text_of(computed.whole.figures()), text_of(type.stored->figures));
  for (const swift::PlacedField& field : computed.fields) {
    const swift::Property& stored = *field.property;
    if (field.layout->size != 0 && stored.stored_offset.value_or(field.offset) != field.offset)
      return fmt::format("{} at {}, not {}", stored.name, field.offset, *stored.stored_offset);
    if (stored.stored_figures && stored.stored_figures->size != field.layout->size)
      return fmt::format("{} of {} bytes, not {}", stored.name, field.layout->size,
                         stored.stored_figures->size);
  }
  return {};
}

void check_engine(Arch arch, std::span<const std::string> paths) {
  swift::Universe universe;
  binary::Reader reader(universe);
  binary::Findings findings;
  for (const std::string& path : paths) binary::find_in_file(path, binary::open_file(path), true, findings);
  for (const binary::Binary& binary : findings.binaries) {
    for (const binary::Slice& slice : binary.slices) {
      if (slice.arch == arch) reader.read(binary, slice, binary::Reader::Purpose::listing);
    }
  }
  for (const Remark& problem : reader.finish().problems) fmt::print("problem\t{}\t\n", problem.text);

  swift::Engine engine(universe, {arch}, swift::StoredFigures::ignored);
  for (const swift::Declaration& type : universe.declarations()) {
    if (!type.listed) continue;
    const swift::Anatomy computed = engine.anatomy_of(engine.resolver().generic_instance(type));
    const bool is_computed = computed.whole.is_sized() && !type.members_hidden;
    const std::string fault = is_computed ? disagreement(type, computed) : "";
    const std::string_view outcome = !fault.empty() ? "differs"
                                     : !type.stored ? "unstored"
                                     : is_computed  ? "agrees"
                                                    : "unsized";
    const auto& doubts = computed.whole.doubts;
    fmt::print("{}\t{}\t{}{}\n", outcome, type.name, fault,
               doubts.empty() ? "" : " (" + doubts.front()->reason + ")");
  }
}

}  // namespace
}  // namespace ivarfit

int main(int count, char** words) {
  const std::vector<std::string> arguments(words + 1, words + count);
  const auto failure = ivarfit::failure_of([&] {
    if (arguments.size() == 1 && arguments[0] == "demangle") return ivarfit::demangle_lines();
    if (arguments.size() < 3 || arguments[0] != "engine")
      throw ivarfit::Error("usage: swift_probe demangle | engine ARCH FILE...");
    ivarfit::check_engine(ivarfit::parse_arch(arguments[1]), std::span(arguments).subspan(2));
  });
  if (failure) fmt::print(stderr, "{}\n", *failure);
  return failure ? 2 : 0;
}
