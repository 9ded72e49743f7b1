#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "model/target.h"
#include "swift/types/universe.h"

namespace ivarfit::swift {

/// The types of Apple's SDKs as Swift sees them, for one target. They come from tables, and join no
/// universe: a reference to one, made with Universe::type_of(), is looked up here again when it is laid out.
/// Declarations stay valid as long as this object. One thread at a time may call it.
class SystemTypes {
 public:
  SystemTypes(TypePool& types, Target target);
  ~SystemTypes();

  /// By the name that source uses: "Int", "String.Index", "UIView.ContentMode", "SwiftUI.State".
  /// Where modules share a name, one of `imports` wins. Null if the tables lack it.
  /// An alias, such as TimeInterval, has the kind `alias` and an `underlying` type.
  const Declaration* find_written(std::string_view name, std::span<const Atom> imports = {});

  /// By the name that a TypeNode has: "Swift.Int", "__C.UIViewContentMode".
  const Declaration* find(std::string_view name, DeclKind kind = DeclKind::unknown);

  /// The type of `@Environment(\.key)`, or null.
  TypeRef environment_value(std::string_view key);

 private:
  class Loader;
  std::unique_ptr<Loader> loader_;
};

}  // namespace ivarfit::swift
