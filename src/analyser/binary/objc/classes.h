#pragma once

#include <map>
#include <string>

#include "binary/macho/image.h"
#include "binary/swift/swift_types.h"
#include "model/model.h"

namespace ivarfit::binary {

/// For each class that `@objc(Name)` renames, its name in Swift and that Name.
/// A subclass in another file knows only the first.
using SwiftAliases = std::map<std::string, Atom, std::less<>>;

/// Adds the classes of the file's class list to `report`, and a problem for each that is damaged. `swift`
/// hears of those that are Swift's. Throws when none can be read. `path` is for messages and Type::image.
void read_classes(const Image& image, Atom path, Target target, Report& report, SwiftTypes& swift,
                  SwiftAliases& aliases);

}  // namespace ivarfit::binary
