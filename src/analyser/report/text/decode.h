#pragma once

#include "decode/debugger_dump.h"
#include "model/model.h"
#include "report/text/writer.h"

namespace ivarfit::report {

/// Names the dump's bytes as an instance of `type`. Throws if the type's offsets are not known.
/// Unless the user chose the architecture, the isa's own marker bits say which layout it has.
void decode_text(Writer& out, const decode::DebuggerDump& dump, const Type& type, const Report& report,
                 bool arch_was_chosen);

}  // namespace ivarfit::report
