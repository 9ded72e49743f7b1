#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "model/target.h"
#include "project/objc_exports.h"
#include "source/sdk/prelude.h"

namespace ivarfit::source {

/// Whether an include names the header that the Swift compiler writes for a module, such as Shop-Swift.h.
bool is_swift_header(std::string_view name);

/// Stands in for every -Swift.h of the project, with as much of one as can change a layout: the widths of
/// enums, and the properties of protocols.
///
/// A class is only named, since Objective-C holds it by pointer and cannot subclass it. An extension is left
/// out, since it becomes a named category, whose properties neither have ivars nor take their place.
class SwiftHeader {
 public:
  SwiftHeader(std::vector<ObjcExport> exports, Target target);

  [[nodiscard]] bool empty() const { return exports_.empty(); }
  [[nodiscard]] bool declares(std::string_view name) const { return exports_.contains(name); }

  /// The declarations of `names` and of all that they need, apart from those in `hidden`.
  [[nodiscard]] std::string text_for(const NameSet& names, const NameSet& hidden = {}) const;

 private:
  void append(std::string_view name, NameSet& done, std::string& text) const;
  [[nodiscard]] std::string declaration_of(const ObjcExport& item) const;
  [[nodiscard]] std::string objc_type_of(std::string_view swift_type) const;

  /// Two modules may export one name.
  std::multimap<std::string, ObjcExport, std::less<>> exports_;
  /// How Objective-C spells a value of each.
  std::map<std::string, NameSet, std::less<>> types_by_swift_name_;
  Target target_;
};

}  // namespace ivarfit::source
