#include "swift/system/imported_types.h"

#include "catalog/catalog.h"
#include "swift/system/tables.h"

namespace ivarfit::swift {
namespace {

using catalog::ValueKind;
using ImportedAs = tables::Import::As;

Atom imported_name(std::string_view c_name) { return fmt::format("{}{}", imported_prefix, c_name); }

TypeRef representation_of(std::string_view c_name, const catalog::ValueType& value, TypePool& types) {
  switch (value.kind) {
    case ValueKind::boolean: return types.builtin("Int1");
    case ValueKind::pointer: return types.builtin("RawPointer");
    case ValueKind::function_pointer: return types.function({}, types.tuple({}), Convention::c);
    case ValueKind::block: return types.function({}, types.tuple({}));
    case ValueKind::object:
    case ValueKind::string: return types.builtin("UnknownObject");
    case ValueKind::array:
    case ValueKind::structure:
    case ValueKind::union_type: return types.opaque(c_name, {value.size, value.alignment});
    default: return types.builtin(fmt::format("Int{}", value.size * 8));
  }
}

void describe_value(Declaration& declaration, std::string_view c_name, const catalog::ValueType& value,
                    TypePool& types, Target target) {
  const tables::Import special = tables::find_import(declaration.name).value_or(tables::Import{});
  declaration.module = value.framework;
  if (special.as == ImportedAs::string) {
    declaration.kind = DeclKind::alias;
    declaration.underlying = types.nominal({"Swift.String", DeclKind::structure});
  } else if (special.as == ImportedAs::class_type || value.kind == ValueKind::object) {
    declaration.kind = DeclKind::class_type;
  } else if (special.figures && target.word_size() == 8) {
    declaration.underlying = types.opaque(c_name, *special.figures);
  } else {
    if (value.kind == ValueKind::enumeration) declaration.kind = DeclKind::enumeration;
    declaration.underlying = representation_of(c_name, value, types);
  }
  if (value.grows) {
    declaration.doubts.push_back({Certainty::assumed, codes::swift_resilient_type,
                                  fmt::format("the size of {} depends on the SDK's version", c_name)});
  }
}

/// A repository may hold a Mac app beside an iOS one, and a name tells which of them a file is for.
Platform platform_that_has(std::string_view c_name, Target target) {
  if (catalog::find_class(c_name, target.platform) || catalog::find_value(c_name, target))
    return target.platform;
  return target.platform == Platform::macos ? Platform::ios : Platform::macos;
}

}  // namespace

std::optional<Declaration> imported_declaration(std::string_view c_name, DeclKind kind, TypePool& types,
                                                Target target) {
  Declaration declaration{.name = imported_name(c_name), .listed = false};
  if (kind != DeclKind::protocol) {
    target.platform = platform_that_has(c_name, target);
    if (const auto known = catalog::find_class(c_name, target.platform)) {
      declaration.kind = DeclKind::class_type;
      declaration.module = known->framework;
      if (!known->alias_of.empty()) declaration.name = imported_name(known->alias_of);
      if (!known->superclass.empty())
        declaration.superclass = types.nominal({imported_name(known->superclass), DeclKind::class_type});
      return declaration;
    }
    if (const auto value = catalog::find_value(c_name, target)) {
      describe_value(declaration, c_name, *value, types, target);
      return declaration;
    }
    if (const auto row = tables::find_import(c_name); row && row->as == ImportedAs::error) {
      declaration.underlying = types.builtin("UnknownObject");
      return declaration;
    }
  }
  // Only Swift sees the protocols of dispatch sources.
  const bool is_known = catalog::has_protocol(c_name) || c_name.starts_with("OS_dispatch_source");
  if ((kind != DeclKind::protocol && kind != DeclKind::unknown) || !is_known) return std::nullopt;
  declaration.kind = DeclKind::protocol;
  declaration.is_objc = declaration.class_bound = true;
  return declaration;
}

}  // namespace ivarfit::swift
