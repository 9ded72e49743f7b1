#include "swift/syntax/objc_names.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/ADT/StringRef.h>

#include <string>
#include <utility>

namespace ivarfit::swift::syntax {
namespace {

std::string objc_name_of(const Head& declaration) {
  const Text stated = stated_objc_name(declaration);
  return std::string(stated.empty() ? declaration.name : stated);
}

class ExportLister {
 public:
  explicit ExportLister(std::span<const File* const> files) {
    for (const File* file : files) gather(*file, file->top);
  }

  [[nodiscard]] std::vector<ObjcExport> list() const {
    std::vector<ObjcExport> all;
    for (const auto& [file, type] : types_) {
      if (!type->attribute("objc") && !descends_from_objc(type)) continue;
      ObjcExport& exported = all.emplace_back(
          ObjcExport{.name = objc_name_of(*type), .swift_name = std::string(type->name), .file = file->path});
      if (type->introducer == Introducer::protocol) describe_protocol(*type, exported);
      if (type->introducer == Introducer::enumeration) describe_enum(*type, exported);
    }
    return all;
  }

 private:
  void gather(const File& file, const Members& members) {
    for (const TypeDeclaration& type : members.types) {
      if (type.access == Access::file_only) continue;
      if (type.introducer != Introducer::extension && type.introducer != Introducer::structure) {
        by_name_.try_emplace(type.name, &type);
        if (type.generics.empty()) types_.emplace_back(&file, &type);
      }
      gather(file, type.members);
    }
  }

  /// Whether a class's ancestors lead out of these files to a name with a prefix, as Objective-C's have.
  [[nodiscard]] bool descends_from_objc(const TypeDeclaration* type) const {
    constexpr unsigned most_ancestors = 64;
    for (unsigned step = 0; step < most_ancestors; ++step) {
      if (type->introducer != Introducer::class_type && type->introducer != Introducer::actor) return false;
      if (type->attribute("objc")) return true;
      if (type->inherited.empty()) return false;
      const Text parent = type->inherited.front().name;
      type = by_name_.lookup(parent);
      if (!type) return parent.size() > 2 && llvm::isUpper(parent[1]);
    }
    return false;
  }

  void describe_protocol(const TypeDeclaration& type, ObjcExport& exported) const {
    exported.kind = ObjcExport::Kind::protocol;
    for (const TypeSyntax& parent : type.inherited) {
      if (const TypeDeclaration* own = by_name_.lookup(parent.name)) {
        exported.protocols.push_back(objc_name_of(*own));
      } else if (!parent.name.empty() && parent.name != "AnyObject" && parent.name != "class" &&
                 parent.name != "Sendable") {
        exported.protocols.emplace_back(parent.name == "NSObjectProtocol" ? "NSObject" : parent.name);
      }
    }
    for (const Property& property : type.members.properties) {
      if (property.is_static || !property.type) continue;
      const llvm::StringRef accessors = property.whole.substr(property.whole.rfind('{') + 1);
      exported.properties.push_back(
          {objc_name_of(property), std::string(property.type->text), accessors.contains("set")});
    }
  }

  static void describe_enum(const TypeDeclaration& type, ObjcExport& exported) {
    exported.kind = ObjcExport::Kind::enumeration;
    if (!type.inherited.empty()) exported.raw_type = type.inherited.front().name;
    for (const Case& element : type.members.cases) {
      std::string constant(stated_objc_name(element));
      if (constant.empty() && !element.name.empty())
        constant = exported.name + llvm::toUpper(element.name.front()) + std::string(element.name.substr(1));
      exported.constants.push_back(std::move(constant));
    }
  }

  std::vector<std::pair<const File*, const TypeDeclaration*>> types_;
  llvm::StringMap<const TypeDeclaration*> by_name_;
};

}  // namespace

std::vector<ObjcExport> objc_exports(std::span<const File* const> files) {
  return ExportLister(files).list();
}

Text stated_objc_name(const Head& declaration) {
  const Attribute* const objc = declaration.attribute("objc");
  return objc ? Text(llvm::StringRef(objc->arguments).trim("() \t")) : Text();
}

}  // namespace ivarfit::swift::syntax
