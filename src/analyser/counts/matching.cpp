#include "counts/matching.h"

#include <llvm/Support/Path.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "layout/cost.h"

namespace ivarfit::counts {
namespace {

using llvm::StringRef;

/// Xcode moves the code of a debug build of Shop into Shop.debug.dylib.
StringRef product_name(StringRef binary) {
  binary.consume_back(".debug.dylib");
  return binary;
}

bool looks_like_system_binary(StringRef binary) {
  constexpr std::array prefixes{"AppKit",       "AttributeGraph", "AVF",       "CFNetwork",      "Combine",
                                "Core",         "Foundation",     "ImageIO",   "JavaScriptCore", "libc++",
                                "libdispatch",  "libobjc",        "libswift",  "libsystem",      "libxpc",
                                "Metal",        "QuartzCore",     "RenderBox", "SwiftData",      "SwiftUI",
                                "UIFoundation", "UIKit",          "WebCore",   "WebKit"};
  return std::ranges::any_of(prefixes, [binary](const char* prefix) { return binary.starts_with(prefix); });
}

bool is_swift(const Type& type) { return type.kind == Kind::swift_class || type.is_swift_value(); }

StringRef full_swift_name(const Type& type) { return type.swift.name.empty() ? type.name : type.swift.name; }

/// Empty for source whose module cannot be told, and for what is not Swift's.
StringRef module_of(const Type& type) {
  const bool has_prefix = is_swift(type) && (!type.is_from_source() || !type.owner.module.empty());
  return has_prefix ? full_swift_name(type).split('.').first : "";
}

StringRef name_in_module(const Type& type) {
  return module_of(type).empty() ? full_swift_name(type) : full_swift_name(type).split('.').second;
}

/// The names that heap might give as the binary of `type`.
std::array<StringRef, 3> homes_of(const Type& type) {
  return {type.is_from_source() ? "" : product_name(llvm::sys::path::filename(type.image)), module_of(type),
          type.owner.module};
}

bool is_home_of(StringRef binary, const Type& type) {
  return !binary.empty() && std::ranges::count(homes_of(type), product_name(binary)) != 0;
}

bool is_of_kind(RowKind kind, const Type& type) {
  switch (kind) {
    case RowKind::unstated: return !type.is_swift_value();
    case RowKind::objc: return type.is_class();
    case RowKind::swift: return type.kind == Kind::swift_class;
    case RowKind::c:
    case RowKind::cxx: return type.kind == Kind::structure || type.kind == Kind::union_type;
    case RowKind::core_foundation:
    case RowKind::malloc: break;
  }
  return false;
}

bool has_size_of(const CountRow& row, const Type& type, Target target) {
  return std::ranges::any_of(
      std::array{sizing::Allocator::nano, sizing::Allocator::xzone}, [&](sizing::Allocator allocator) {
        const std::optional<Cost> cost = cost_of(type, target, allocator);
        return !cost || !row.average ||
               std::abs(*row.average - static_cast<double>(cost->malloc_size)) <= row.rounding;
      });
}

}  // namespace

RowMatcher::RowMatcher(const Counts& counts, const Report& report) : report_(report) {
  own_binaries_.insert(counts.process);
  for (const Type& type : report.types) {
    for (const Atom name : {type.name, type.as_class.runtime_name, type.swift.name}) {
      if (!name.empty() && !llvm::is_contained(by_full_name_[name], &type))
        by_full_name_[name].push_back(&type);
    }
    if (is_swift(type)) by_name_in_module_[name_in_module(type)].push_back(&type);
    for (const StringRef home : homes_of(type)) own_binaries_.insert(home);
  }
}

bool RowMatcher::may_be_in_binary(const CountRow& row, const Type& type, bool name_is_unique) const {
  const StringRef binary = row.binary;
  if (binary.empty() || binary == "<unknown>" || binary != product_name(binary) ||
      own_binaries_.contains(binary))
    return true;
  if (looks_like_system_binary(binary)) return false;
  return name_is_unique || has_size_of(row, type, report_.target);
}

const Type* RowMatcher::choose(const CountRow& row, const Candidates& candidates, bool name_is_unique) const {
  Candidates fitting;
  for (const Type* type : candidates) {
    if (is_of_kind(row.kind, *type) && may_be_in_binary(row, *type, name_is_unique)) fitting.push_back(type);
  }
  if (fitting.empty()) return nullptr;
  const auto rank = [&](const Type* type) {
    return std::tuple(type->listed, type->is_class(), is_home_of(row.binary, *type));
  };
  const Type* best = *std::ranges::max_element(fitting, {}, rank);
  const bool has_rival = llvm::any_of(
      fitting, [&](const Type* type) { return type->name != best->name && rank(type) == rank(best); });
  return has_rival ? nullptr : best;
}

const Type* RowMatcher::find(const CountRow& row) const {
  StringRef name = row.name;
  // An observed object has a subclass made at run time, of the same size.
  name.consume_front("NSKVONotifying_");
  // A process has one Objective-C class of a name, and one Swift class of a name with its module.
  const bool is_unique = row.kind == RowKind::objc || row.kind == RowKind::unstated || name.contains('.');
  // Instances of a generic class count for that class, unless the report has the very instance.
  for (const StringRef spelling : {name, name.split('<').first}) {
    if (const Type* type = choose(row, by_full_name_.lookup(spelling), is_unique)) return type;
    // heap often leaves out the module, and so does a report of source whose module cannot be told.
    if (const Type* type = choose(row, by_name_in_module_.lookup(spelling), false)) return type;
    const auto [module, rest] = spelling.split('.');
    const Type* type =
        own_binaries_.contains(module) ? choose(row, by_name_in_module_.lookup(rest), false) : nullptr;
    if (type != nullptr && module_of(*type).empty()) return type;
  }
  return nullptr;
}

const Type* RowMatcher::find_argument(StringRef name) const {
  name.consume_front("__C.");
  const Candidates exact = by_full_name_.lookup(name);
  if (!exact.empty()) return *std::ranges::max_element(exact, {}, &Type::listed);
  const auto [module, rest] = name.split('.');
  if (module == "Swift" || looks_like_system_binary(module)) return nullptr;
  const Candidates bare = by_name_in_module_.lookup(rest.empty() ? name : rest);
  return bare.size() == 1 && (rest.empty() || module_of(*bare.front()).empty()) ? bare.front() : nullptr;
}

}  // namespace ivarfit::counts
