#pragma once

#include "source/audit/audit.h"
#include "source/frontend/compiler.h"

namespace clang {
class RecordDecl;
}

namespace ivarfit::source {

/// Holds the tokens of one struct, union or class against its AST. Its members' types are not followed.
Findings audit_record_body(const clang::RecordDecl& record, const Parse& parse);

/// What follows the closing brace at `close`, where attributes such as `packed` go.
void check_after_body(std::size_t close, const Parse& parse, Findings& findings);

}  // namespace ivarfit::source
