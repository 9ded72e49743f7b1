#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <vector>

#include "project/build_settings.h"

namespace ivarfit::source {
class Reader;
}

// How one file uses the types that are to be reordered. These cross between processes, so they are plain.
namespace ivarfit::fix {

/// A type whose fields are to move.
struct Subject {
  std::string name;
  bool is_class = false;
  /// The real path of the file that defines it.
  std::string path;
  /// Its fields' names, in any order.
  std::set<std::string> fields;
  /// Functions and variables through which other files are known to pass it.
  std::set<std::string> linked_names;
};

/// Something that may rely on the order of a subject's fields.
struct Use {
  /// For the user: "the cast at a.c:3 may rely on the order of its fields".
  std::string reason;
  /// It relies only on the order of these among themselves. If there are none, any change may break it.
  std::vector<std::string> fields;
};

/// A function or a variable with the subject in its type, which a file uses and does not define.
struct Import {
  std::string name;
  std::string place;
};

struct SubjectUses {
  /// An index into the subjects that were asked about.
  std::size_t subject = 0;
  std::vector<Use> uses;
  /// Types that are the subject, hold it or point to it.
  std::set<std::string> type_names;
  /// Functions and variables with it in their type, which another file could declare for itself.
  std::set<std::string> linked_names;
  std::vector<Import> imports;
  /// What it defines that may be another file's import.
  std::set<std::string> exports;
};

struct FileUses {
  /// Only those that the file knows.
  std::vector<SubjectUses> subjects;
  /// The real paths of the file and of all that it includes.
  std::set<std::string> files;
  /// Clang's errors, without their places.
  std::vector<std::string> errors;
  /// Why it could not be parsed at all, if so.
  std::string failure;
};

/// Parses a file with its function bodies. Clang may crash on it, so this is for a worker process.
FileUses find_uses(source::Reader& reader, const std::string& path, const BuildSettings& build,
                   const std::vector<Subject>& subjects);

}  // namespace ivarfit::fix
