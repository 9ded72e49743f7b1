// The stand-ins in cxx.facts hold the same members as libc++'s classes, in the same order and nesting, so
// Clang gives them the same size, alignment and reusable tail padding. A test compares the two at random.
// What the stand-ins leave out is libc++'s machinery of traits and hidden empty bases. Each check here finds
// one way in which that machinery can reach a layout.

#include "source/sdk/library_audit.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/AST/RecordLayout.h>
#include <clang/Basic/TargetInfo.h>
#include <fmt/core.h>

#include <algorithm>

#include "model/codes.h"
#include "source/frontend/locator.h"
#include "source/text/words.h"

namespace ivarfit::source {
namespace {

using Record = clang::CXXRecordDecl;

/// Null unless the type, or its element, is a class that has been laid out or can be.
const Record* class_in(clang::QualType type) {
  const Record* record = type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  record = record != nullptr ? record->getDefinition() : nullptr;
  return record != nullptr && !record->isInvalidDecl() && !record->isDependentType() ? record : nullptr;
}

bool any_base_or_self(const Record& record, llvm::function_ref<bool(const Record&)> test) {
  return test(record) || llvm::any_of(record.bases(), [test](const clang::CXXBaseSpecifier& specifier) {
           const Record* base = class_in(specifier.getType());
           return base != nullptr && any_base_or_self(*base, test);
         });
}

class LibraryAudit {
 public:
  LibraryAudit(const Record& record, const Parse& parse, Findings& findings)
      : record_(record), parse_(parse), context_(parse.context), findings_(findings) {}

  void run() {
    if (is_stand_in(record_)) {
      check_nesting();
      check_arguments();
    } else {
      check_atomic_bases();
    }
    check_function_objects();
  }

 private:
  [[nodiscard]] bool is_stand_in(const Record& record) const {
    return is_in_std(record) && parse_.locator.file_of(record.getLocation()) == prelude_path;
  }

  void doubt(std::string reason) {
    findings_.doubt(Certainty::assumed, codes::library_stand_in, std::move(reason), "pass --sdk");
  }

  /// An optional or a variant that begins with another is made larger by their common empty base. In libc++
  /// they have one only if they are alike in being copied and moved.
  void check_nesting() {
    if (record_.getNumBases() == 0) return;
    const Record* last_base = class_in(std::prev(record_.bases_end())->getType());
    if (last_base == nullptr || last_base->getName() != "ivarfit_choice") return;
    const clang::QualType storage =
        record_.field_empty() ? record_.bases_begin()->getType() : record_.field_begin()->getType();
    if (context_.getTypeSize(record_.getTypeForDecl()) == context_.getTypeSize(storage)) return;
    doubt(
        fmt::format("a std::{} that begins with an optional or a variant is smaller if only one of the two "
                    "can be copied",
                    record_.getNameAsString()));
  }

  void check_arguments() {
    const auto* instance = llvm::dyn_cast<clang::ClassTemplateSpecializationDecl>(&record_);
    if (instance == nullptr) return;
    if (record_.getName() == "basic_string") {
      const clang::QualType character = instance->getTemplateArgs()[0].getAsType();
      if (character->isIncompleteType() || context_.getTypeSize(character) > 32)
        doubt("a std::basic_string of wide elements was taken to be the size of a std::string");
    }
    for (const auto [parameter, argument] :
         llvm::zip(*instance->getSpecializedTemplate()->getTemplateParameters(),
                   instance->getTemplateArgs().asArray())) {
      if (argument.getKind() != clang::TemplateArgument::Type) continue;
      const Record* policy = class_in(argument.getAsType().getNonReferenceType());
      const bool allocates = parameter->getName() == "Allocator";
      if (policy == nullptr || is_stand_in(*policy) || (!allocates && parameter->getName() != "Deleter"))
        continue;
      if (any_base_or_self(*policy, [this](const Record& part) { return has_unusual_pointers(part); })) {
        doubt(fmt::format("{} has its own pointer or size type, which was taken to be as wide as a pointer",
                          policy->getNameAsString()));
      } else if (allocates && varies_with_its_value(*policy)) {
        doubt(fmt::format("{} was taken to have one size for every type that it allocates",
                          policy->getNameAsString()));
      }
    }
  }

  /// libc++ stores what an allocator or a deleter calls `pointer` and `size_type`.
  [[nodiscard]] bool has_unusual_pointers(const Record& policy) const {
    return llvm::any_of(policy.decls(), [this](const clang::Decl* member) {
      const auto* alias = llvm::dyn_cast<clang::TypedefNameDecl>(member);
      if (alias == nullptr ||
          !is_one_of(alias->getName(), {"pointer", "void_pointer", "size_type", "difference_type"}))
        return false;
      const clang::QualType type = alias->getUnderlyingType();
      return !type->isScalarType() || type->isIncompleteType() ||
             context_.getTypeSize(type) != context_.getTypeSize(context_.VoidPtrTy);
    });
  }

  /// A container stores its allocator as rebound to nodes or buckets.
  [[nodiscard]] static bool varies_with_its_value(const Record& allocator) {
    const Record* pattern = allocator.getTemplateInstantiationPattern();
    if (pattern == nullptr || allocator.isEmpty()) return false;
    const auto varies = [](clang::QualType type) {
      return type->isDependentType() && !type->isPointerType() && !type->isReferenceType();
    };
    return llvm::any_of(pattern->fields(),
                        [&](const clang::FieldDecl* field) { return varies(field->getType()); }) ||
           llvm::any_of(allocator.bases(), [](const clang::CXXBaseSpecifier& specifier) {
             const Record* base = class_in(specifier.getType());
             return base != nullptr && varies_with_its_value(*base);
           });
  }

  /// libc++'s function objects have empty bases in common, and two of those cannot share an address.
  void check_function_objects() {
    const auto is_function_object = [this](const Record& part) {
      return is_stand_in(part) &&
             is_one_of(part.getName(), {"less", "greater", "less_equal", "greater_equal", "equal_to",
                                        "not_equal_to", "hash", "function", "reference_wrapper"});
    };
    std::size_t all = 0;
    std::size_t overlapping = 0;
    const auto count = [&](clang::QualType type, bool may_overlap) {
      const Record* part = class_in(type);
      if (part == nullptr || !any_base_or_self(*part, is_function_object)) return;
      ++all;
      overlapping += may_overlap && part->isEmpty() ? 1 : 0;
    };
    for (const clang::CXXBaseSpecifier& base : record_.bases()) count(base.getType(), true);
    for (const clang::FieldDecl* field : record_.fields())
      count(field->getType(), field->hasAttr<clang::NoUniqueAddressAttr>());
    if (overlapping != 0 && all > 1)
      doubt("two of the standard library's function objects were taken to share an address");
  }

  [[nodiscard]] bool holds_atomic(const Record& holder, unsigned depth = 0) const {
    return any_base_or_self(holder, [&](const Record& part) {
      if (is_stand_in(part) && part.getName().starts_with("atomic")) return true;
      return depth < 4 && llvm::any_of(
                              part.fields(),
                              [&](const clang::FieldDecl* field) {
                                const Record* member = class_in(field->getType());
                                return member != nullptr && holds_atomic(*member, depth + 1);
                              });
    });
  }

  /// On Apple's 64-bit ARM and watches, a trivial base keeps its tail padding. std::atomic is trivial until
  /// C++20.
  void check_atomic_bases() {
    if (context_.getTargetInfo().getCXXABI().getTailPaddingUseRules() !=
        clang::TargetCXXABI::UseTailPaddingUnlessPOD11)
      return;
    for (const clang::CXXBaseSpecifier& specifier : record_.bases()) {
      const Record* base = class_in(specifier.getType());
      if (base == nullptr || base->field_empty() || !base->isStandardLayout() ||
          !base->isTriviallyCopyable() || base->hasInClassInitializer() ||
          base->hasUserProvidedDefaultConstructor() || !holds_atomic(*base))
        continue;
      const clang::ASTRecordLayout& layout = context_.getASTRecordLayout(base);
      const clang::FieldDecl* last = nullptr;
      for (const clang::FieldDecl* field : base->fields()) last = field;
      if (layout.getFieldOffset(last->getFieldIndex()) + context_.getTypeSize(last->getType()) ==
              static_cast<std::uint64_t>(context_.toBits(layout.getSize())) &&
          !last->isBitField())
        continue;
      if (parse_.unit.knows_every_flag()) continue;
      findings_.doubt(
          Certainty::assumed, codes::build_setting,
          fmt::format("{} holds a std::atomic, so its tail padding can be used from C++20 on, and not before",
                      base->getNameAsString()),
          "pass -p with the folder of the build's compile_commands.json");
    }
  }

  const Record& record_;
  const Parse& parse_;
  const clang::ASTContext& context_;
  Findings& findings_;
};

}  // namespace

bool is_in_std(const clang::Decl& declaration) {
  for (const clang::DeclContext* scope = declaration.getDeclContext(); scope != nullptr;
       scope = scope->getParent()) {
    if (scope->isStdNamespace()) return true;
  }
  return false;
}

void audit_library_use(const clang::CXXRecordDecl& record, const Parse& parse, Findings& findings) {
  if (class_in(clang::QualType(record.getTypeForDecl(), 0)) != nullptr)
    LibraryAudit(record, parse, findings).run();
}

}  // namespace ivarfit::source
