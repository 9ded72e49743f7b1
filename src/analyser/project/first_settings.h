#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

// The files that `ivarfit init` writes.
namespace ivarfit {

/// The folders of a project whose types its authors do not answer for, or do not ship.
struct FoldersToSkip {
  std::vector<std::string> vendored;
  std::vector<std::string> tests;
  /// Whether any source is left.
  bool has_own_source = false;
};

FoldersToSkip find_folders_to_skip(const std::filesystem::path& root);

std::string first_settings(const FoldersToSkip& folders, std::uint32_t os_version);

/// `action` is OWNER/REPOSITORY@REF.
std::string first_workflow(std::string_view action);

}  // namespace ivarfit
