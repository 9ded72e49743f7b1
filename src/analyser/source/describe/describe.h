#pragma once

#include <optional>

#include "model/model.h"
#include "source/audit/class_audit.h"
#include "source/audit/type_audit.h"
#include "source/frontend/compiler.h"

// Clang's declarations and layouts as the model's types.
namespace ivarfit::source {

/// Absent for an @implementation that was only assumed, and whose @interface turned out to be inactive.
std::optional<Type> describe_class(const ParsedClass& parsed, const Parse& parse, const ClassAudit& audit,
                                   TypeAudit& types);

/// Its tag, else its typedef; empty for a template, a lambda or a record with neither.
std::string listed_name(const clang::RecordDecl& record);

Type describe_record(const clang::RecordDecl& record, const Parse& parse, TypeAudit& types);

/// Without its offset.
Field describe_field(const clang::FieldDecl& field, const Packing& packing, const Parse& parse,
                     TypeAudit& types);

void set_bit_offset(Field& field, std::uint64_t bit_offset);

Packing packing_of(const clang::Decl& declaration);

/// Gives `type` the weightiest few doubts, and the notes.
void attach(Findings findings, Type& type);

}  // namespace ivarfit::source
