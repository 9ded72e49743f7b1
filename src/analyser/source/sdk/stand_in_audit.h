#pragma once

#include <clang/AST/Decl.h>
#include <clang/AST/DeclCXX.h>
#include <clang/AST/DeclObjC.h>

#include <span>
#include <string_view>

#include "source/audit/audit.h"
#include "source/frontend/compiler.h"

// The prelude is right only as far as it was measured or tested. These say where a use goes further.
namespace ivarfit::source {

/// For any declaration that a size rests on, whether it is the prelude's or is built from the prelude's.
void audit_stand_in(const clang::NamedDecl& declaration, const Parse& parse, Findings& findings);

/// Whether the system classes above `interface` could declare any of the properties that got an ivar.
void audit_system_ancestors(const clang::ObjCInterfaceDecl& interface,
                            std::span<const std::string_view> automatic_properties, const Parse& parse,
                            Findings& findings);

/// For a parameter of one of the prelude's templates.
bool affects_size(const clang::NamedDecl& parameter);

/// Whether a nested type is made of the template's arguments, as `mapped_type` is and `iterator` is not.
bool holds_an_argument(const clang::TypedefNameDecl& nested);

/// For one of the prelude's records: its size is right, but its members are not the real ones.
bool has_made_up_members(const clang::RecordDecl& record);

}  // namespace ivarfit::source
