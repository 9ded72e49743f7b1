#include "source/merger.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace ivarfit::source {
namespace {

auto identity_of(const Type& type) {
  return std::tuple<std::string_view, std::string_view, std::uint32_t, std::uint32_t>(
      type.name, type.location.file, type.location.line, type.location.column);
}

}  // namespace

FileResult Merger::without_repeats(FileResult result) {
  std::erase_if(result.report.types, [this](const Type& type) {
    return !type.is_class() &&
           !passed_.emplace(identity_of(type), type.certainty(), type.compiled.instance_size).second;
  });
  std::erase_if(result.files, [this](const std::string& file) { return !files_.insert(file).second; });
  return result;
}

/// The most certain reading wins. Two exact readings that differ are two types, as C and C++ can make them.
void Merger::add_record(Type record) {
  const auto [first, last] = records_.equal_range(identity_of(record));
  for (auto entry = first; entry != last; ++entry) {
    Type& known = report_.types[entry->second];
    if (record.certainty() < known.certainty()) {
      known = std::move(record);
      return;
    }
    if (record.certainty() != Certainty::exact ||
        record.compiled.instance_size == known.compiled.instance_size)
      return;
  }
  if (first != last)
    record.notes.push_back(
        {codes::differing_definitions, "files that include it give it different sizes, and each is listed"});
  records_.emplace(identity_of(record), report_.types.size());
  report_.types.push_back(std::move(record));
}

void Merger::add(FileResult result) {
  for (Type& type : std::exchange(result.report.types, {})) {
    if (type.is_class()) {
      report_.types.push_back(std::move(type));
    } else {
      add_record(std::move(type));
    }
  }
  report_.absorb(std::move(result.report));
  files_.merge(result.files);
  if (first_error_.empty()) first_error_ = result.first_error;
}

NameSet Merger::class_names() const {
  NameSet names;
  for (const Type& type : report_.types) {
    if (type.is_class() && !type.as_class.interface_only) names.emplace(type.name);
  }
  for (const InactiveClass& inactive : report_.inactive) names.emplace(inactive.name);
  return names;
}

Report Merger::take_report() {
  NameSet implemented;
  NameSet known;
  for (const Type& type : report_.types) {
    if (type.is_class()) known.emplace(type.name);
    if (type.is_class() && !type.as_class.interface_only) implemented.emplace(type.name);
  }
  // A .m file that another one includes is read twice.
  std::set<std::tuple<Place, std::string_view>> classes;
  std::erase_if(report_.types, [&](const Type& type) {
    if (!type.is_class()) return false;
    if (type.as_class.interface_only) return implemented.contains(type.name);
    return !classes.emplace(identity_of(type), type.image).second;
  });
  std::erase_if(report_.inactive,
                [&](const InactiveClass& inactive) { return !known.emplace(inactive.name).second; });

  if (report_.types.empty() && report_.inactive.empty() && report_.problems.empty()) {
    if (first_error_.empty()) {
      report_.notes.push_back({codes::no_types, "the source defines no class, struct or union"});
    } else {
      report_.problems.push_back(
          {codes::compile_error,
           fmt::format("no class, struct or union was found; the first error is at {}", first_error_),
           {},
           first_error_});
    }
  }
  return std::move(report_);
}

}  // namespace ivarfit::source
