#pragma once

#include "source/audit/class_audit.h"

namespace ivarfit::source {

/// Looks for parts of a class in what the parser never saw: missing headers, skipped branches, and what
/// guessed macros would have expanded to.
void check_unseen_text(const ClassDeclarations& facts, const Trace& trace, const Unit& unit,
                       Findings& findings);

}  // namespace ivarfit::source
