#pragma once

#include <map>
#include <string>

namespace ivarfit::fix {

struct FileEdit {
  std::string before;
  std::string after;
};

/// By real path.
using FileEdits = std::map<std::string, FileEdit, std::less<>>;

/// Changes every file or none. Throws if one cannot be written, or no longer holds `before`.
void replace_files(const FileEdits& edits);

}  // namespace ivarfit::fix
