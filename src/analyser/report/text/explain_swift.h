#pragma once

#include <string>
#include <vector>

#include "report/text/explain.h"

namespace ivarfit::report {

/// Why a Swift property has its size, where that is not plain. Otherwise empty.
std::string explain_swift_field(const Field& field, Target target);

/// How an enum's cases make its size.
void explain_enum(const Type& type, std::vector<Step>& steps);

/// From where a value's last field ends to its stride and its box.
void explain_swift_value(const Type& type, const Report& report, std::vector<Step>& steps);

}  // namespace ivarfit::report
