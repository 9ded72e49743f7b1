#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace ivarfit {

/// A YAML value that knows its line. LLVM's parser can be walked only once, and only forwards.
struct YamlNode {
  enum class Form : std::uint8_t { empty, text, list, map };

  Form form = Form::empty;
  unsigned line = 1;
  /// Its key, in a map.
  std::string key;
  std::string text;
  std::vector<YamlNode> children;
  bool quoted = false;
};

/// Throws for a syntax error, a repeated key or a second document. `file` is for messages.
YamlNode parse_yaml(std::string_view text, std::string_view file);

}  // namespace ivarfit
