#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace ivarfit {

/// A declaration of Swift source that Objective-C can name: part of what the module's -Swift.h would hold.
struct ObjcExport {
  enum class Kind : std::uint8_t { class_type, protocol, enumeration };

  struct Property {
    std::string name;
    /// As Swift spells it.
    std::string type;
    bool is_settable = false;
  };

  Kind kind = Kind::class_type;
  /// As Objective-C spells it: from `@objc(Name)`, or else its Swift name.
  std::string name{};
  /// As Swift spells it, without the types that it is nested in.
  std::string swift_name{};
  /// The Swift file that declares it.
  std::string file{};
  /// For an enum, its raw type as Swift spells it, and its constants as C does.
  std::string raw_type{};
  std::vector<std::string> constants{};
  /// For a protocol, those that it inherits, as Objective-C spells them; and its instance properties.
  std::vector<std::string> protocols{};
  std::vector<Property> properties{};
};

}  // namespace ivarfit
