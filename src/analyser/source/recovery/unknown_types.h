#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "source/recovery/declared_names.h"
#include "source/recovery/guesses.h"

// Telling what kind of thing an undeclared type's name stands for, from the tokens around it.
namespace ivarfit::source {

/// For the name at `position`, with the scopes that are written around it. Absent if its use says nothing,
/// or if it cannot be declared ahead of the file.
std::optional<Guess> guess_type(const Trace& trace, std::size_t position, const DeclaredNames& declared,
                                Language language);

/// The first word of `Result (*f)()` or `Result (^f)()`, which Clang takes for a function's name if it is
/// unknown.
bool is_result_of_pointer(const Trace& trace, std::size_t position);

inline bool is_qualifier(std::string_view text) { return is_one_of(text, {"const", "volatile", "__kindof"}); }

inline bool is_nullability(std::string_view text) {
  return is_one_of(text, {"_Nullable", "_Nonnull", "_Null_unspecified"});
}

}  // namespace ivarfit::source
