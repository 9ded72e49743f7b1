#pragma once

#include <clang/AST/DeclObjC.h>

#include <vector>

#include "source/audit/class_audit.h"
#include "source/audit/type_audit.h"

// What the AST says of a class, and what in it may differ from the real build.
namespace ivarfit::source {

/// In layout order.
std::vector<const clang::ObjCIvarDecl*> ivars_of(const clang::ObjCInterfaceDecl& interface);

/// What its size rests on. `property` is the one that it backs, or null.
Findings check_ivar(const clang::ObjCIvarDecl& ivar, const clang::ObjCPropertyDecl* property,
                    const Parse& parse, TypeAudit& types);

/// Goes through the interfaces and properties of a class and its ancestors, and adds their doubts to
/// `findings`.
ClassDeclarations check_declarations(const clang::ObjCImplementationDecl& implementation, const Parse& parse,
                                     TypeAudit& types, Findings& findings);

}  // namespace ivarfit::source
