#pragma once

#include <vector>

#include "source/audit/statements.h"
#include "source/frontend/compiler.h"
#include "source/recovery/guesses.h"

namespace ivarfit::source {

struct NewGuesses {
  bool types = false;
  bool macros = false;
};

/// Goes through the errors of one parse, and adds a guess for each name that may have caused one.
NewGuesses guess_from_errors(const Parse& parse, const std::vector<Container>& containers, Guesses& guesses);

}  // namespace ivarfit::source
