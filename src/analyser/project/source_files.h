#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "project/options.h"

// Telling source files by their names, and finding them.
namespace ivarfit {

bool is_header(std::string_view path);

/// The language of a .c, .cpp, .m or .mm file, or of a C++ header. A .h file does not say.
std::optional<Language> language_of(std::string_view path);

inline bool is_source(std::string_view path) { return is_header(path) || language_of(path); }

/// Absolute, with links resolved, so that one file has one name.
std::string real_path(const std::string& path);

/// Relative to the working folder if it lies inside it.
std::string display_path(std::string_view real_path);

/// Visits each source file and header below `folder`, by its real path. Hidden files and folders are left
/// out, and so are asset catalogs.
void walk_sources(const std::string& folder,
                  const std::function<bool(const std::filesystem::path&)>& should_enter,
                  const std::function<void(std::string)>& visit,
                  const std::function<bool(std::string_view)>& is_wanted = is_source);

/// Throws, naming the cause, unless `text` is something that Clang can read.
void check_text(std::string_view text, std::string_view name);

/// A file's text, checked likewise.
std::string load_source(const std::string& path);

inline constexpr std::size_t largest_source_file = std::size_t{64} << 20;

}  // namespace ivarfit
