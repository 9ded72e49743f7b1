#pragma once

#include <llvm/Support/JSON.h>

#include "model/model.h"
#include "report/json/json_line.h"

// The keys that only Swift's types and properties have.
namespace ivarfit::report {

void put_swift_field(JsonLine& json, const SwiftField& field);
void put_swift_type(llvm::json::OStream& json, const Type& type, const Report& report);

}  // namespace ivarfit::report
