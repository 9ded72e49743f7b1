#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>

// Files that are not the project's to edit, since the next update or build would undo the change.
namespace ivarfit::fix {

/// The folder that marks a real path as somebody else's code, such as "Pods". `roots` are the projects' own.
std::optional<std::string> vendor_folder_of(const std::string& path, const std::set<std::string>& roots);

/// Why the file must be left alone, if it must: it is vendored, generated or read-only.
std::optional<std::string> reason_not_to_edit(const std::string& path, std::string_view text,
                                              const std::set<std::string>& roots);

}  // namespace ivarfit::fix
