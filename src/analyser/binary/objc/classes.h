#pragma once

#include <llvm/Object/MachO.h>

#include <map>
#include <set>
#include <string>

#include "model/model.h"

namespace ivarfit::binary {

/// What matters about Swift classes beyond the file that holds them.
struct SwiftFindings {
  /// For each class that `@objc(Name)` renames, its name in Swift and that Name.
  /// A subclass in another file knows only the first.
  std::map<std::string, Atom, std::less<>> aliases;
  /// Classes that exist only at run time, and so are in no class list.
  std::set<std::string> unlisted;
};

/// Adds the file's Objective-C and Swift classes to `report`, and a problem for each that is damaged.
/// Throws when none can be read. `path` is for messages and Type::image.
void read_classes(const llvm::object::MachOObjectFile& object, Atom path, Target target, Report& report,
                  SwiftFindings& swift_findings);

}  // namespace ivarfit::binary
