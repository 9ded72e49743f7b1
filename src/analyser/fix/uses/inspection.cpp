#include "fix/uses/inspection.h"

#include <clang/AST/DeclObjC.h>
#include <clang/AST/DeclTemplate.h>
#include <fmt/core.h>

#include <algorithm>

#include "source/describe/describe.h"
#include "source/frontend/locator.h"

namespace ivarfit::fix {
namespace {

void add_types_of(llvm::ArrayRef<clang::TemplateArgument> arguments, std::vector<clang::QualType>& types) {
  for (const clang::TemplateArgument& argument : arguments) {
    if (argument.getKind() == clang::TemplateArgument::Type) types.push_back(argument.getAsType());
    if (argument.getKind() == clang::TemplateArgument::Pack) add_types_of(argument.pack_elements(), types);
  }
}

/// The types that `type` is written in terms of.
std::vector<clang::QualType> parts_of(const clang::Type& type) {
  std::vector<clang::QualType> parts{type.getPointeeType()};
  if (const clang::ArrayType* array = type.getAsArrayTypeUnsafe()) parts.push_back(array->getElementType());
  if (const auto* function = type.getAs<clang::FunctionType>()) parts.push_back(function->getReturnType());
  if (const auto* prototype = type.getAs<clang::FunctionProtoType>())
    llvm::append_range(parts, prototype->param_types());
  if (const auto* atomic = type.getAs<clang::AtomicType>()) parts.push_back(atomic->getValueType());
  if (const auto* instance =
          llvm::dyn_cast_or_null<clang::ClassTemplateSpecializationDecl>(type.getAsRecordDecl()))
    add_types_of(instance->getTemplateArgs().asArray(), parts);
  return parts;
}

}  // namespace

Inspection::Inspection(const source::Parse& parsed, const std::vector<Subject>& asked)
    : parse(parsed), subjects(asked), syntax(parsed.context) {
  for (std::size_t index = 0; index < subjects.size(); ++index) by_name_[subjects[index].name].insert(index);
}

SubjectSet Inspection::named_by(const clang::Decl* declaration) const {
  const auto* record = llvm::dyn_cast_or_null<clang::RecordDecl>(declaration);
  const auto* interface = llvm::dyn_cast_or_null<clang::ObjCInterfaceDecl>(declaration);
  if (record == nullptr && interface == nullptr) return {};
  SubjectSet found =
      by_name_.lookup(record != nullptr ? source::listed_name(*record) : interface->getName().str());
  std::erase_if(found, [&](std::size_t index) { return subjects[index].is_class != (interface != nullptr); });
  return found;
}

const SubjectSet& Inspection::held_in(clang::QualType type) {
  const clang::Type* element = type.isNull() ? nullptr : type->getBaseElementTypeUnsafe();
  if (element != nullptr && element->isAtomicType())
    return held_in(element->castAs<clang::AtomicType>()->getValueType());
  const clang::RecordDecl* record = element != nullptr ? element->getAsRecordDecl() : nullptr;
  const auto [entry, is_new] = held_.try_emplace(record);
  SubjectSet& held = entry->second;
  if (!is_new || record == nullptr) return held;

  held = named_by(record);
  const auto add = [&](clang::QualType part) { held.merge(SubjectSet(held_in(part))); };
  for (const clang::FieldDecl* field : record->fields()) add(field->getType());
  if (const auto* object = llvm::dyn_cast<clang::CXXRecordDecl>(record); object && object->hasDefinition()) {
    for (const clang::CXXBaseSpecifier& base : object->bases()) add(base.getType());
  }
  // What stands in for std::optional has the right size, and need not have the right members.
  if (is_system(record->getLocation())) std::ranges::for_each(parts_of(*element), add);
  return held;
}

SubjectSet Inspection::reached_from(clang::QualType type) {
  if (type.isNull()) return {};
  SubjectSet reached = held_in(type);
  for (const clang::QualType part : parts_of(*type)) reached.merge(reached_from(part));
  return reached;
}

SubjectSet Inspection::carried_by(const clang::NamedDecl& declaration) {
  std::vector<clang::QualType> types;
  if (const auto* value = llvm::dyn_cast<clang::ValueDecl>(&declaration)) types.push_back(value->getType());
  if (const auto* property = llvm::dyn_cast<clang::ObjCPropertyDecl>(&declaration))
    types.push_back(property->getType());
  if (const auto* alias = llvm::dyn_cast<clang::TypedefNameDecl>(&declaration))
    types.push_back(alias->getUnderlyingType());
  if (const auto* record = llvm::dyn_cast<clang::RecordDecl>(&declaration))
    types.push_back(parse.context.getRecordType(record));
  if (const auto* member = llvm::dyn_cast<clang::CXXMethodDecl>(&declaration); member && member->isInstance())
    types.push_back(parse.context.getRecordType(member->getParent()));
  if (const auto* method = llvm::dyn_cast<clang::ObjCMethodDecl>(&declaration)) {
    types.push_back(method->getReturnType());
    for (const clang::ParmVarDecl* parameter : method->parameters()) types.push_back(parameter->getType());
  }
  SubjectSet carried;
  for (const clang::QualType type : types) carried.merge(reached_from(type));
  return carried;
}

bool Inspection::is_system(clang::SourceLocation location) const {
  const std::string& sdk = parse.unit.build.sdk;
  return parse.locator.is_virtual(location) ||
         (!sdk.empty() && parse.locator.file_of(location).starts_with(sdk));
}

std::string Inspection::place_of(clang::SourceLocation location) const {
  const Location place = parse.locator.locate(location);
  return fmt::format("{}:{}", place.file, place.line);
}

void Inspection::report(const SubjectSet& concerned, std::string_view what, clang::SourceLocation location,
                        const std::vector<std::string>& fields) {
  if (concerned.empty()) return;
  add_use(concerned,
          {fmt::format("{} at {} may rely on the order of its fields", what, place_of(location)), fields});
}

void Inspection::report_unparsed(const SubjectSet& concerned, clang::SourceLocation location) {
  if (concerned.empty()) return;
  add_use(concerned,
          {fmt::format("it is used at {}, in code that is inactive or does not compile without the SDK",
                       place_of(location))});
}

void Inspection::add_use(const SubjectSet& concerned, const Use& use) {
  for (const std::size_t subject : concerned) {
    std::vector<Use>& uses = results_for(subject).uses;
    // One that forbids every change is reason enough.
    if (uses.empty() || !uses.back().fields.empty()) uses.push_back(use);
  }
}

std::vector<SubjectUses> Inspection::take_results() {
  std::vector<SubjectUses> results;
  results.reserve(results_.size());
  for (auto& [subject, uses] : results_) results.push_back(std::move(uses));
  return results;
}

}  // namespace ivarfit::fix
