#pragma once

#include <span>
#include <vector>

#include "project/objc_exports.h"
#include "swift/syntax/tree.h"

namespace ivarfit::swift::syntax {

/// The classes, protocols and enums of these files that Objective-C can name.
std::vector<ObjcExport> objc_exports(std::span<const File* const> files);

/// The name in `@objc(Name)`, or nothing.
Text stated_objc_name(const Head& declaration);

}  // namespace ivarfit::swift::syntax
