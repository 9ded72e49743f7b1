#pragma once

#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringMap.h>

#include <span>
#include <vector>

#include "project/c_exports.h"
#include "swift/source/symbols.h"
#include "swift/system/system_types.h"

namespace ivarfit::swift::source {

/// The types of the project's C and Objective-C headers, as Swift imports them. Each joins the universe when
/// it is first asked for.
class CNames {
 public:
  CNames(std::span<const CExport> exports, const Report& report, Universe& universe, SystemTypes& system);

  /// By the name that Swift uses, which may have dots. Null if no header has it.
  const Declaration* find(Text name);

  /// Whether the name is that of a class, a protocol or an NS_ENUM, which C++ and plain C do not have.
  [[nodiscard]] bool is_objc(Text name) const;
  /// Whether it is an enum that Swift imports as one.
  [[nodiscard]] bool is_swift_enum(const Declaration& declaration) const;
  /// Whether a class has a class method or property that gives an instance, and that Swift may call `member`.
  [[nodiscard]] bool has_factory(const Declaration& declaration, Text member) const;

 private:
  using Namesakes = llvm::SmallVector<const CExport*, 1>;

  const Declaration& import(const Namesakes& namesakes);
  void describe_record(const CExport& record, Declaration& into) const;
  /// For a C type by itself, and for a pointer to one. Null if it is not known.
  TypeRef value_of(Text c_type);
  TypeRef pointer_to(const CExport& pointer);
  TypeRef system_type(Text swift_name);

  Universe& universe_;
  SystemTypes& system_;
  llvm::StringMap<Namesakes> by_swift_name_;
  llvm::StringMap<Namesakes> by_c_name_;
  llvm::StringMap<std::vector<Text>> factories_;
  llvm::StringMap<llvm::SmallVector<const Type*, 1>> records_;
  llvm::DenseMap<const CExport*, const Declaration*> imported_;
  unsigned depth_ = 0;
};

}  // namespace ivarfit::swift::source
