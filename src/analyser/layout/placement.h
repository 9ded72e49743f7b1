#pragma once

#include "layout/rules/c.h"
#include "layout/rules/objc.h"

// The compiler's placement of fields, replayed: the basis of explanations and advice. Each language has its
// rules in rules/.
namespace ivarfit {

/// Places `type.fields` in their order, and sets the size and alignment as the compiler would.
void lay_out(Type& type, Target target);

/// Whether lay_out() gives what the compiler did. It does not for C++ bases, vtables and empty members.
bool is_replayable(const Type& type, Target target);

}  // namespace ivarfit
