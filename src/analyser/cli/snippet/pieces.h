#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "source/text/words.h"

// The top level of a file as a post prints it, where statements and methods may stand among the declarations.
namespace ivarfit::cli::snippet {

enum class Role : std::uint8_t {
  /// #if and its family.
  conditional,
  /// #import or #include. The name keeps its quotes or brackets.
  import,
  /// @import, by the module's name.
  module,
  /// A class's own @interface.
  interface,
  /// A class's own @implementation.
  implementation,
  /// An @interface that adds to a class, by the class's name.
  extension,
  function,
  /// Anything else that belongs at file scope.
  declaration,
  /// By the first word of its selector.
  method,
  property,
  /// The @end after methods whose @implementation was not printed.
  stray_end,
  /// Local or global: its words do not say.
  variable,
  statement,
};

struct Piece {
  Role role;
  source::Words words;
  std::string name;
  /// "@end" or ";", if the post breaks off before it.
  std::string_view missing_end;

  [[nodiscard]] bool mentions(std::string_view word) const;
};

std::vector<Piece> split_pieces(source::Words words);

}  // namespace ivarfit::cli::snippet
