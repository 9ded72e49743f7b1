#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "source/trace/trace.h"

namespace ivarfit::source {

struct WrittenRecord {
  /// As a report lists it: its tag, with its scopes in C++, or else its typedef.
  std::string name;
  bool is_union = false;
  /// The position of its tag, or else of its keyword.
  std::size_t place = 0;
  /// The position of its opening brace.
  std::size_t open = 0;
};

/// The named structs, unions and classes in a token stream, found without the parser. Templates, and what a
/// function defines, are left out.
std::vector<WrittenRecord> find_records(const Trace& trace, bool is_cxx);

}  // namespace ivarfit::source
