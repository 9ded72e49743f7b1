#pragma once

#include <map>
#include <string>
#include <vector>

#include "support/process.h"

namespace ivarfit::test {

inline std::string source_case(std::string_view name) {
  return std::string(IVARFIT_SOURCE_DIR "/tests/cases/").append(name);
}

using Files = std::map<std::string, std::string>;

/// The types of a project folder with these files.
inline Json types_of(const Files& files, std::vector<std::string> options = {}) {
  const Scratch scratch;
  for (const auto& [name, text] : files) scratch.write(name, text);
  options.insert(options.begin(), {"list", scratch.path()});
  return ivarfit_json(options)["types"];
}

/// "exact 24", or "unknown null".
inline std::string verdict_of(const Json& type) {
  return type["certainty"].text() + " " + type["size"].dump();
}

/// "a@8 b@16".
inline std::string offsets_of(const Json& type, std::int64_t less = 0) {
  std::string text;
  for (const Json& field : type["fields"].items()) {
    text += (text.empty() ? "" : " ") + field["name"].text() + "@" +
            std::to_string(field["offset"].number() - less);
  }
  return text;
}

}  // namespace ivarfit::test
