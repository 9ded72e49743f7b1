#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "fix/safety/neighbourhood.h"
#include "fix/uses/uses.h"
#include "model/model.h"
#include "project/options.h"

namespace ivarfit::fix {

/// Calls find_uses() on each file, with `edited` in place of the files' own text. One result for each.
using UseFinder = std::function<std::vector<FileUses>(
    const std::vector<std::string>& files, const std::vector<Subject>& subjects, const EditedFiles& edited)>;

/// What the whole project does with the C and Objective-C types that are to be reordered. It reads the files
/// as they are on disk, since a reordering changes no use.
class Survey {
 public:
  Survey(Neighbourhood& neighbourhood, UseFinder find)
      : neighbourhood_(neighbourhood), find_(std::move(find)) {}

  /// Parses every file that can see one of these. Types that it has covered before cost nothing.
  void cover(std::span<const Type* const> types);
  /// For a type that was covered.
  [[nodiscard]] const std::vector<Use>& uses_of(const Type& type) const;

  /// An error that one of the files which include those in `changed` has with the new text, and not on disk.
  [[nodiscard]] std::optional<std::string> find_new_error(const std::set<std::string>& changed,
                                                          const EditedFiles& edited) const;

 private:
  struct Inquiry;

  void parse(const std::set<std::string>& files, std::vector<Inquiry>& inquiries);
  void add_file(const std::string& path, FileUses result, std::vector<Inquiry>& inquiries);
  std::set<std::string> files_to_add(Inquiry& inquiry);
  void conclude(Inquiry& inquiry);

  Neighbourhood& neighbourhood_;
  UseFinder find_;
  /// By the type's name and file.
  std::map<std::pair<std::string_view, std::string_view>, std::vector<Use>> uses_;
  /// By the real path of each file that was parsed. Only its includes, errors and failure are kept.
  std::map<std::string, FileUses> parsed_;
};

}  // namespace ivarfit::fix
