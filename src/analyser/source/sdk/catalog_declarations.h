#pragma once

#include <string>
#include <string_view>

#include "model/target.h"
#include "project/options.h"

namespace ivarfit::source {

/// The annotations by which a declaration tells the audit that its size is not certain.
inline constexpr std::string_view grows_mark = "grows";
inline constexpr std::string_view other_cpu_mark = "other CPU";
inline constexpr std::string_view ordinary_name_mark = "ordinary name";
inline constexpr std::string_view from_swift_mark = "from Swift";

/// Source text that declares the catalog's type, class or protocol of this name; empty if it has none.
/// A struct has the right size and alignment, and one made-up member.
std::string declaration_from_catalog(std::string_view name, Language language, Target target);

}  // namespace ivarfit::source
