#pragma once

#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "swift/source/name_resolver.h"
#include "swift/syntax/expression.h"

namespace ivarfit::swift::source {

/// Tells the type of a property from its annotation, or else from its initial value.
class Inference {
 public:
  explicit Inference(NameResolver& resolver) : resolver_(resolver) {}

  /// Before `lazy`, `weak` and wrappers have their say. `unresolved` if it cannot be told.
  TypeRef type_of(const syntax::Property& property, const Scope& scope, Doubts& doubts);

  /// The type of `owner.name` for an instance, or null.
  TypeRef type_of_member(TypeRef owner, Text name, const Scope& scope, Doubts& doubts);

  /// The `T` of `T.self`, or null.
  TypeRef type_named_by(const syntax::Expression& expression, const Scope& scope, Doubts& doubts);

 private:
  using Expression = syntax::Expression;
  using Arguments = std::span<const Expression>;

  struct Result {
    /// Null if it cannot be told.
    TypeRef type = nullptr;
    /// The expression names the type, and is no value of it.
    bool is_type = false;
    /// It is made of literals alone, so it would take on another type if asked to.
    bool is_literal = false;
  };
  /// A use of a member or a global.
  struct Access {
    Text name;
    /// Absent unless it is called.
    std::optional<Arguments> arguments;
    const Scope& scope;
    Doubts& doubts;
  };
  struct Inferred {
    TypeRef type = nullptr;
    Doubts doubts;
  };

  // inference.cpp
  static void guess(Doubts& doubts, std::string reason);
  Result infer(const Expression& expression, const Scope& scope, Doubts& doubts);
  TypeRef value_of(const Expression& expression, const Scope& scope, Doubts& doubts);
  Result infer_literal(const Expression& literal, const Scope& scope, Doubts& doubts);
  Result infer_operation(const Expression& operation, const Scope& scope, Doubts& doubts);
  Result infer_coalescing(const Expression& operation, const Scope& scope, Doubts& doubts);
  Result common_type(const Expression& one, const Expression& other, const Scope& scope, Doubts& doubts);
  TypeRef infer_property(const syntax::Property& property, const Scope& scope, Doubts& doubts);

  // members.cpp
  Result infer_reference(const Expression& reference, std::optional<Arguments> arguments, const Scope& scope,
                         Doubts& doubts);
  Result infer_name(const Expression& name, const Access& access);
  Result infer_member(const Expression& member, const Access& access);
  Result used(TypeRef named_type, const Access& access);
  std::optional<TypeRef> declared_member(TypeRef owner, bool is_static, const Access& access);
  std::optional<TypeRef> declared_value(const Meanings& meanings, std::optional<bool> is_static,
                                        const Access& access);
  TypeRef result_of(std::span<const Member<syntax::Function>> functions, const Access& access);
  TypeRef system_member(TypeRef owner, bool is_static, const Access& access);

  // initialisers.cpp
  TypeRef construct(TypeRef type, const Access& access);
  std::optional<bool> declared_initialiser_fails(Symbol& symbol, const Access& access);
  bool undeclared_initialiser_fails(const Symbol& symbol, const Access& access);
  TypeRef with_inferred_arguments(TypeRef type, const Symbol& symbol, const Access& access);
  static bool accepts(const syntax::Function& function, Arguments arguments);

  NameResolver& resolver_;
  std::unordered_map<const syntax::Property*, Inferred> inferred_;
  /// How many properties are being inferred, one for the other.
  unsigned depth_ = 0;
};

}  // namespace ivarfit::swift::source
