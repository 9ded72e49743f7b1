#include "layout/chains.h"

#include <algorithm>
#include <tuple>
#include <unordered_map>

#include "layout/placement.h"
#include "layout/system/releases.h"
#include "layout/system/system_classes.h"
#include "sizing/slide.h"
#include "support/paths.h"

namespace ivarfit {
namespace {

using ClassIndex = std::unordered_multimap<std::string_view, std::size_t>;

ClassIndex index_classes(const std::vector<Type>& types) {
  ClassIndex classes(types.size());
  for (std::size_t index = 0; index < types.size(); ++index) {
    const Type& type = types[index];
    if (!type.is_class()) continue;
    classes.emplace(type.name, index);
    if (!type.as_class.runtime_name.empty() && type.as_class.runtime_name != type.name)
      classes.emplace(type.as_class.runtime_name, index);
  }
  return classes;
}

std::string_view file_name_of(std::string_view path) { return path.substr(path.rfind('/') + 1); }

/// "libA.a" for "libA.a(B.o)".
std::string_view archive_of(std::string_view image) {
  return image.ends_with(')') ? image.substr(0, image.rfind('(')) : image;
}

/// Of several classes with the superclass's name, the one with the greatest affinity is the superclass.
auto affinity(const Type& subclass, const Type& candidate) {
  const bool implemented = !candidate.as_class.interface_only;
  const Atom seen_in = subclass.as_class.superclass_file;
  const bool declared_where_seen =
      !seen_in.empty() &&
      (candidate.location.file == seen_in || file_name_of(candidate.image) == file_name_of(seen_in));
  return std::tuple(implemented && candidate.image == subclass.image, implemented,
                    archive_of(candidate.image) == archive_of(subclass.image), declared_where_seen,
                    shared_folders(subclass.image, candidate.image), candidate.listed);
}

bool differ_as_superclasses(const Type& one, const Type& other) {
  return one.compiled.instance_size != other.compiled.instance_size ||
         one.as_class.superclass != other.as_class.superclass ||
         one.compiled.instance_start != other.compiled.instance_start;
}

void link_superclass(Type& type, const Report& report, const ClassIndex& classes) {
  if (report.bases.contains(type.as_class.superclass)) return;
  std::vector<std::size_t> candidates;
  const auto [first, last] = classes.equal_range(type.as_class.superclass);
  for (auto entry = first; entry != last; ++entry) {
    // A header gives only a lower bound, which must not pass for the size under a real implementation.
    if (type.as_class.interface_only || !report.types[entry->second].as_class.interface_only)
      candidates.push_back(entry->second);
  }
  if (candidates.empty()) return;

  std::ranges::sort(candidates);
  const auto rank = [&](std::size_t index) { return affinity(type, report.types[index]); };
  const std::size_t best = *std::ranges::max_element(candidates, {}, rank);
  type.resolved.superclass = best;
  for (const std::size_t rival : candidates) {
    if (rank(rival) == rank(best) && differ_as_superclasses(report.types[rival], report.types[best])) {
      type.resolved.doubts.push_back(
          {Certainty::assumed, codes::ambiguous_superclass,
           fmt::format("its superclass {} is implemented in both {} and {}; the first was taken",
                       type.as_class.superclass, report.types[best].image, report.types[rival].image),
           "pass one target's files at a time"});
      return;
    }
  }
}

/// A superclass that is not listed cannot be asked why, so its subclass says it: "Base: the reason".
std::string hidden_cause(const Type& superclass, Certainty level) {
  if (superclass.listed || level == Certainty::exact) return {};
  const auto own = std::ranges::find(superclass.doubts, level, &Doubt::level);
  if (own != superclass.doubts.end()) return fmt::format("{}: {}", superclass.name, own->reason);
  return std::ranges::find(superclass.resolved.doubts, level, &Doubt::level)->cause;
}

void inherit_doubts(Type& type, const Type& superclass) {
  const Certainty level = superclass.certainty();
  if (level == Certainty::exact) return;
  const std::string cause = hidden_cause(superclass, level);
  const std::string reason = fmt::format("its superclass {} is {}{}", superclass.name, name_of(level),
                                         cause.empty() ? "" : " (" + cause + ")");
  for (const Doubt& doubt : superclass.all_doubts()) {
    const Doubt passed{level, codes::uncertain_superclass, reason, doubt.remedy, doubt.location, cause};
    if (doubt.level == level && std::ranges::count(type.resolved.doubts, passed) == 0) {
      type.resolved.doubts.push_back(passed);
    }
  }
}

std::optional<std::uint64_t> size_of_superclass(const Type& type, const Report& report) {
  if (type.as_class.superclass.empty()) return 0;
  if (type.resolved.superclass) return report.types[*type.resolved.superclass].resolved.unaligned_size;
  if (const auto base = report.bases.find(type.as_class.superclass); base != report.bases.end())
    return base->second;
  return root_class_size(type.as_class.superclass, report.target);
}

std::uint64_t slide_over(const Type& type, std::uint64_t superclass_size) {
  return sizing::ivar_slide(type.compiled.instance_start, superclass_size,
                            largest_slide_alignment(type.fields));
}

/// Measures from the unknown base's end, taking that to be as well aligned as the compiler believed.
void measure_over_unknown_base(Type& type, const Type* superclass, Target target) {
  Resolved& resolved = type.resolved;
  const bool continues_chain = superclass != nullptr && superclass->certainty() != Certainty::unknown;
  resolved.unknown_base = continues_chain ? superclass->resolved.unknown_base : type.as_class.superclass;
  resolved.bytes_over_base = type.compiled.instance_size - type.compiled.instance_start;
  if (!continues_chain) return;

  const std::uint64_t below = superclass->resolved.bytes_over_base;
  const std::uint64_t alignment = std::min(largest_slide_alignment(type.fields), target.word_size());
  // The slide keeps the start's remainder, so the first ivar lands at the next offset that shares it.
  const std::uint64_t gap = (type.compiled.instance_start - below) & (alignment - 1);
  resolved.bytes_over_base += below + gap;
}

/// Where the size of a class's superclass comes from the table, directly or through its ancestors.
std::optional<SizeRange> range_of_superclass(const Type& type, const Report& report) {
  if (const Type* superclass = report.superclass_of(type)) return superclass->resolved.range;
  const Atom name = type.as_class.superclass;
  if (size_of_superclass(type, report)) return std::nullopt;
  const auto figures =
      system_class_size(name, report.target, report.target.os_version.value_or(newest_os_version));
  if (!figures) return std::nullopt;
  const std::uint64_t below = std::min(figures->plus_or_minus, figures->size - report.target.word_size());
  return SizeRange{name,          figures->release,
                   figures->size, figures->size - below,
                   figures->size, figures->size + figures->plus_or_minus};
}

SizeRange range_over(const Type& type, SizeRange range) {
  for (std::uint64_t* size : {&range.least, &range.likely, &range.most})
    *size = type.compiled.instance_size + slide_over(type, *size);
  return range;
}

Doubt doubt_of_table(const SizeRange& base) {
  const std::uint64_t spread = base.most - base.likely;
  return {
      Certainty::assumed, codes::system_class_size,
      fmt::format("{} is taken to have {}{} bytes in {}, from public dumps of the system", base.system_class,
                  base.likely, spread == 0 ? "" : fmt::format(" ± {}", spread), base.release),
      std::string(remedy_for_system_class)};
}

void size_class(Type& type, const Report& report) {
  Resolved& resolved = type.resolved;
  const Type* superclass = report.superclass_of(type);
  if (superclass != nullptr) inherit_doubts(type, *superclass);

  std::optional<std::uint64_t> inherited = size_of_superclass(type, report);
  if (const std::optional<SizeRange> base = range_of_superclass(type, report)) {
    if (type.certainty() != Certainty::unknown) resolved.range = range_over(type, *base);
    if (!inherited && report.target.os_version) {
      inherited = base->likely;
      resolved.doubts.push_back(doubt_of_table(*base));
    }
  }
  if (!inherited) {
    measure_over_unknown_base(type, superclass, report.target);
    return;
  }
  resolved.inherited = *inherited;
  if (type.certainty() == Certainty::unknown) return;
  resolved.slide = slide_over(type, *inherited);
  resolved.unaligned_size = type.compiled.instance_size + resolved.slide;
}

}  // namespace

std::optional<std::uint64_t> root_class_size(std::string_view name, Target target) {
  if (name == "NSObject" || name == "NSProxy") return target.word_size();
  if (name == "SwiftObject" || name == "Swift._SwiftObject" || name == "_TtCs12_SwiftObject") {
    return 2 * target.word_size();
  }
  return std::nullopt;
}

void resolve_chains(Report& report) {
  const ClassIndex classes = index_classes(report.types);
  for (Type& type : report.types) {
    type.resolved = {};
    if (type.is_class()) {
      link_superclass(type, report, classes);
    } else if (type.certainty() != Certainty::unknown) {
      type.resolved.unaligned_size = type.compiled.instance_size;
    }
  }

  enum class State : std::uint8_t { waiting, on_path, done };
  std::vector<State> states(report.types.size(), State::waiting);
  std::vector<std::size_t> path;
  constexpr unsigned most_cycles_told = 20;
  unsigned cycles = 0;
  for (std::size_t start = 0; start < report.types.size(); ++start) {
    if (!report.types[start].is_class()) continue;
    std::optional<std::size_t> next = start;
    for (; next && states[*next] == State::waiting; next = report.types[*next].resolved.superclass) {
      states[*next] = State::on_path;
      path.push_back(*next);
    }
    if (next && states[*next] == State::on_path) {
      Resolved& closes_cycle = report.types[path.back()].resolved;
      closes_cycle.superclass.reset();
      closes_cycle.doubts.push_back(
          {Certainty::unknown, codes::superclass_cycle, "its superclasses form a cycle", ""});
      const Type& type = report.types[path.back()];
      const Atom file = type.image.empty() ? type.location.file : type.image;
      Remark problem{codes::superclass_cycle,
                     fmt::format("{}: the superclasses of {} form a cycle", file, type.name),
                     {.file = file}};
      if (++cycles <= most_cycles_told && std::ranges::count(report.problems, problem) == 0)
        report.problems.push_back(std::move(problem));
    }
    for (; !path.empty(); path.pop_back()) {
      size_class(report.types[path.back()], report);
      states[path.back()] = State::done;
    }
  }
}

}  // namespace ivarfit
