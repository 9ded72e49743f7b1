#include "report/page/entries.h"

#include <llvm/ADT/StringMap.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/Support/FormatVariadic.h>

#include <algorithm>

#include "report/modules.h"
#include "report/words/type_words.h"

namespace ivarfit::report {
namespace {

/// Its outermost scope, its other scopes, and the rest. A scope within brackets is part of the rest.
std::vector<std::string> name_in_parts(std::string_view name) {
  const std::string_view plain = name.substr(0, name.find_first_of("<([ "));
  const std::size_t last = plain.find_last_of(".:");
  if (last == std::string_view::npos || last + 1 == name.size()) return {std::string(name)};
  const std::size_t inner = std::min(name.find_first_not_of(".:", name.find_first_of(".:")), last + 1);
  std::vector<std::string> parts{std::string(name.substr(0, inner))};
  if (inner <= last) parts.emplace_back(name.substr(inner, last + 1 - inner));
  parts.emplace_back(name.substr(last + 1));
  return parts;
}

std::string keyword_for_filter(const Type& type) {
  if (type.is_class()) return type.swift.is_actor ? "actor" : "class";
  if (type.kind == Kind::union_type) return "union";
  return type.kind == Kind::swift_enum ? "enum" : "struct";
}

std::string language_for_filter(const Type& type) {
  if (type.kind == Kind::objc_class) return "Objective-C";
  return type.is_class() || type.is_swift_value() ? "Swift" : "C and C++";
}

}  // namespace

Page::Entry entry_of(const Type& type) {
  const std::string module = module_title(type.owner.module, type.owner.is_test);
  std::string place = place_of(type);
  if (!type.owner.module.empty() && module != place) place += (place.empty() ? "" : " · ") + module;
  return {.name = name_in_parts(type.name),
          .link = type.name.str(),
          .cells = {{type.name.str()}},
          .traits = {keyword_for_filter(type), language_for_filter(type), module,
                     std::string(name_of(type.certainty()))},
          .heading = heading_of(type),
          .place = std::move(place)};
}

void tell_namesakes_apart(std::vector<Page::Entry>& entries) {
  llvm::StringMap<std::size_t> bearers;
  for (const Page::Entry& entry : entries) ++bearers[entry.link];
  llvm::StringMap<std::size_t> uses;
  for (Page::Entry& entry : entries) {
    // Without the line, so that a link outlives an edit.
    if (bearers.lookup(entry.link) > 1)
      entry.link += "@" + entry.place.substr(0, entry.place.find_first_of(": "));
    if (const std::size_t use = ++uses[entry.link]; use > 1) entry.link += fmt::format("~{}", use);
  }
}

std::string with_commas(std::uint64_t number) { return llvm::formatv("{0:N}", number); }

Page::Cell number_cell(std::uint64_t number, std::string_view mark) {
  return {std::string(mark) + with_commas(number), static_cast<double>(number)};
}

std::vector<Page::Note> notices_of(const Report& report, std::span<const Remark> problems,
                                   std::span<const std::string> messages) {
  Page::Note unread{fmt::format("Incomplete: {} in reading the input", count_of(problems.size(), "problem")),
                    "bad"};
  llvm::StringSet<> seen;
  for (const Remark& problem : problems) {
    seen.insert(problem.text);
    unread.lines.push_back(problem.text);
  }
  Page::Note remarks{.tone = "warning"};
  for (const std::string& message : messages) {
    if (seen.insert(message).second) remarks.lines.push_back(message);
  }
  std::ranges::move(describe_inactive(report), std::back_inserter(remarks.lines));
  remarks.title = fmt::format("{} on what this report covers", count_of(remarks.lines.size(), "note"));
  std::vector<Page::Note> notices{std::move(unread), std::move(remarks)};
  std::erase_if(notices, [](const Page::Note& note) { return note.lines.empty(); });
  return notices;
}

std::string subtitle_of(const Report& report) {
  const std::optional<std::uint32_t> release = report.target.os_version;
  return fmt::format("{}{} · {} allocator", report.target.description(),
                     release ? fmt::format(" {}", *release) : "", name_of(report.allocator));
}

}  // namespace ivarfit::report
