#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace ivarfit::source {

/// Something that reading a file asks of the world outside it.
enum class Question : std::uint8_t {
  /// What is at the path `subject`, if anything.
  file,
  /// These four are Project's functions of the same names.
  find_header,
  has_namesakes,
  module_headers,
  prefix_header,
  /// How the file `near` is built, if its language is `subject`.
  build,
  /// Whether some file implements the class `subject`.
  implemented,
  /// All that was asked for something that many files use. `subject` is from Witness::end_shared().
  shared,
};

/// Sees all that a file's result rests on, so that a cache can tell when it still holds.
class Witness {
 public:
  virtual ~Witness() = default;

  virtual void asked(Question question, std::string_view subject, std::string_view near) = 0;
  virtual void loaded(const std::string& path, std::string_view text) = 0;

  /// These go around work that is done once and kept. Each file that uses it then asks one Question::shared.
  virtual void begin_shared() = 0;
  virtual std::string end_shared() = 0;
};

}  // namespace ivarfit::source
