#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace ivarfit::driver {

/// Values by key in a folder, which any number of processes may share. A value comes back as it was put, or
/// not at all. Nothing here fails: a folder that cannot be written is a store that stays empty.
///
/// Each value is a file, which is renamed into place whole, and starts with a checksum. Files are spread over
/// subfolders that each get a share of the limit, so making room never means looking at all of them.
class Store {
 public:
  Store(std::filesystem::path folder, std::uint64_t limit_bytes);

  [[nodiscard]] std::optional<std::string> get(std::string_view key) const;
  void put(std::string_view key, std::string_view value);

 private:
  [[nodiscard]] std::filesystem::path path_of(std::string_view key) const;
  /// Removes what was used longest ago, until `needed` more bytes fit. Returns what is left over then.
  [[nodiscard]] std::uint64_t make_room(const std::filesystem::path& subfolder, std::uint64_t needed) const;

  std::filesystem::path folder_;
  std::uint64_t share_;
  /// By subfolder, what this process may still write before it looks again.
  std::map<std::filesystem::path, std::uint64_t> room_;
};

}  // namespace ivarfit::driver
