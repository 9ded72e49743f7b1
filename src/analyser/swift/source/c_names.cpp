#include "swift/source/c_names.h"

#include <fmt/core.h>
#include <llvm/ADT/StringSwitch.h>
#include <llvm/Support/SaveAndRestore.h>

#include <algorithm>

#include "swift/types/spelling.h"

namespace ivarfit::swift::source {
namespace {

constexpr unsigned longest_typedef_chain = 32;

/// Empty for any other.
Text swift_name_of_c_scalar(llvm::StringRef type) {
  const bool is_unsigned = type.consume_front("unsigned");
  if (is_unsigned || type.consume_front("signed")) type = type.empty() ? "int" : type.ltrim();
  type.consume_back(" int");
  return llvm::StringSwitch<Text>(type)
      .Cases("char", "int8_t", "uint8_t", "UInt8")
      .Cases("short", "int16_t", "uint16_t", "UInt16")
      .Cases("int", "int32_t", "uint32_t", "Int32")
      .Cases("long long", "int64_t", "uint64_t", "Int64")
      .Cases("long", "NSInteger", "NSUInteger", "size_t", "ssize_t", "intptr_t", "uintptr_t", "Int")
      .Case("float", "Float")
      .Case("double", "Double")
      .Cases("BOOL", "bool", "_Bool", "Bool")
      .Case("NSTimeInterval", "Double")
      .Default({});
}

Text bridged_name_of(llvm::StringRef objc_class) {
  return llvm::StringSwitch<Text>(objc_class)
      .Case("NSString", "String")
      .Case("NSData", "Data")
      .Case("NSDate", "Date")
      .Case("NSURL", "URL")
      .Case("NSUUID", "UUID")
      .Case("NSIndexPath", "IndexPath")
      .Default({});
}

template <typename Test>
bool has_field_that(const Type& record, const Test& test) {
  return std::ranges::any_of(record.fields, [&](const Field& field) {
    return field.record ? has_field_that(*field.record, test) : test(field);
  });
}

}  // namespace

CNames::CNames(std::span<const CExport> exports, const Report& report, Universe& universe,
               SystemTypes& system)
    : universe_(universe), system_(system) {
  for (const CExport& each : exports) {
    if (each.kind == CExport::Kind::factory) {
      factories_[each.type].push_back(each.name);
    } else if (each.kind != CExport::Kind::protocol) {
      by_c_name_[each.name].push_back(&each);
      by_swift_name_[each.swift_name.empty() ? each.name : each.swift_name].push_back(&each);
    }
  }
  for (const CExport& each : exports) {
    if (each.kind != CExport::Kind::protocol) continue;
    const bool clashes = each.swift_name.empty() && by_c_name_.contains(each.name);
    by_swift_name_[each.swift_name.empty() ? each.name + (clashes ? "Protocol" : "") : each.swift_name]
        .push_back(&each);
  }
  for (const Type& type : report.types) {
    if (type.kind == Kind::structure || type.kind == Kind::union_type) records_[type.name].push_back(&type);
  }
}

const Declaration* CNames::find(Text name) {
  const auto found = by_swift_name_.find(name);
  return found == by_swift_name_.end() ? nullptr : &import(found->second);
}

bool CNames::is_objc(Text name) const {
  const auto found = by_swift_name_.find(name);
  return found != by_swift_name_.end() && std::ranges::any_of(found->second, [](const CExport* each) {
           return each->is_swift_enum || each->kind == CExport::Kind::class_type ||
                  each->kind == CExport::Kind::protocol;
         });
}

bool CNames::is_swift_enum(const Declaration& declaration) const {
  const auto found = by_c_name_.find(without_module(declaration.name));
  return found != by_c_name_.end() && found->second.front()->is_swift_enum;
}

bool CNames::has_factory(const Declaration& declaration, Text member) const {
  const auto found = factories_.find(without_module(declaration.name));
  // Swift drops the end of a name that repeats the class's: sharedManager becomes shared.
  return found != factories_.end() &&
         std::ranges::any_of(found->second, [&](Text name) { return name.starts_with(member); });
}

const Declaration& CNames::import(const Namesakes& namesakes) {
  const CExport& first = *namesakes.front();
  if (const Declaration* known = imported_.lookup(&first)) return *known;
  const llvm::SaveAndRestore deeper(depth_, depth_ + 1);
  TypePool& types = universe_.types();
  Declaration made{.name = fmt::format("{}{}", imported_prefix, first.name), .listed = false};
  switch (first.kind) {
    case CExport::Kind::record: describe_record(first, made); break;
    case CExport::Kind::value: made.underlying = value_of(first.type); break;
    case CExport::Kind::pointer: made.underlying = pointer_to(first); break;
    case CExport::Kind::block: made.underlying = types.function({}, types.tuple({})); break;
    case CExport::Kind::function_pointer:
      made.underlying = types.function({}, types.tuple({}), Convention::c);
      break;
    case CExport::Kind::error: made.underlying = system_type("NSError"); break;
    case CExport::Kind::protocol:
      made.kind = DeclKind::protocol;
      made.is_objc = made.class_bound = true;
      break;
    default: made.kind = DeclKind::class_type;
  }
  if (made.kind == DeclKind::structure && !made.stored && !made.underlying) {
    made.underlying = types.unresolved(
        first.name, fmt::format("the C type {} was not sized", first.type.empty() ? first.name : first.type),
        "add the folder of the header that defines it, with --with");
  }
  if (made.underlying && !first.is_distinct) made.kind = DeclKind::alias;
  const auto differs = [&](const CExport* other) {
    return other->kind != first.kind || other->type != first.type;
  };
  if (std::ranges::any_of(namesakes, differs))
    assume(made.doubts, codes::ambiguous_name,
           fmt::format("the project's headers declare {} in more than one way", first.name));
  return *(imported_[&first] = &universe_.add(std::move(made)));
}

void CNames::describe_record(const CExport& record, Declaration& into) const {
  const auto found = records_.find(record.name);
  if (found == records_.end()) return;
  const Type& type = *found->second.front();
  into.members_hidden = true;
  into.doubts = type.doubts;
  const bool has_flag =
      has_field_that(type, [](const Field& field) { return field.value == Value::boolean && !field.bits; });
  into.stored = Stored{{type.compiled.instance_size, type.as_value.alignment, has_flag ? 254U : 0U}};
  const auto is_pointer = [](const Field& field) {
    return field.type.find_first_of("*^") != Text::npos || field.type.ends_with("Ref");
  };
  if (!has_flag && has_field_that(type, is_pointer)) {
    assume(into.doubts, codes::swift_guessed_type,
           fmt::format(
               "an optional {} is taken to need a tag byte, though a pointer in it may have room for nil",
               record.name));
  }
  const auto differs = [&](const Type* other) {
    return other->compiled.instance_size != type.compiled.instance_size ||
           other->as_value.alignment != type.as_value.alignment;
  };
  if (std::ranges::any_of(found->second, differs))
    assume(into.doubts, codes::ambiguous_name, fmt::format("several structs are named {}", record.name));
}

TypeRef CNames::system_type(Text swift_name) {
  const Declaration* const found = system_.find_written(swift_name);
  return found ? universe_.type_of(*found) : nullptr;
}

TypeRef CNames::value_of(Text c_type) {
  if (const Text scalar = swift_name_of_c_scalar(c_type); !scalar.empty()) return system_type(scalar);
  if (const auto own = by_c_name_.find(c_type); own != by_c_name_.end())
    return depth_ > longest_typedef_chain ? nullptr : universe_.type_of(import(own->second));
  if (const Declaration* found = system_.find(fmt::format("{}{}", imported_prefix, c_type)))
    return universe_.type_of(*found);
  return system_type(c_type);
}

TypeRef CNames::pointer_to(const CExport& pointer) {
  if (const Text bridged = bridged_name_of(pointer.type); !bridged.empty() && !pointer.is_distinct)
    return system_type(bridged);
  const TypeRef pointee = value_of(pointer.type);
  return pointee && is_reference(pointee->declared_as) ? pointee : system_type("OpaquePointer");
}

}  // namespace ivarfit::swift::source
