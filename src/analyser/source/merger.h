#pragma once

#include <map>
#include <set>
#include <string>
#include <tuple>

#include "source/reader.h"

namespace ivarfit::source {

/// Joins the results of many files, in which a header's records appear once for each file that includes it.
class Merger {
 public:
  explicit Merger(Target target) : report_{.target = target} {}

  void add(FileResult result);
  void add_problem(Remark problem) { report_.problems.push_back(std::move(problem)); }

  /// Drops the records and files that an earlier call let through. It changes nothing of what add() keeps.
  FileResult without_repeats(FileResult result);

  /// The classes that were implemented, in an active branch or not.
  [[nodiscard]] NameSet class_names() const;
  [[nodiscard]] const std::set<std::string>& files() const { return files_; }

  Report take_report();

 private:
  using Place = std::tuple<std::string_view, std::string_view, std::uint32_t, std::uint32_t>;

  void add_record(Type record);

  Report report_;
  std::set<std::string> files_;
  std::string first_error_;
  /// Indices into the report's types.
  std::multimap<Place, std::size_t> records_;
  std::set<std::tuple<Place, Certainty, std::uint64_t>> passed_;
};

}  // namespace ivarfit::source
