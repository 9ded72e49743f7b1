#pragma once

#include <string>
#include <vector>

#include "model/model.h"
#include "project/c_exports.h"
#include "swift/syntax/conditions.h"
#include "swift/syntax/tree.h"
#include "swift/types/universe.h"

namespace ivarfit::swift::source {

struct SourceFile {
  /// Its `path` is the real one.
  syntax::File syntax;
  /// As reports show it.
  std::string display_path{};
  /// Empty if it cannot be told.
  std::string module{};
  /// What tells two targets of one module name apart. May be empty.
  std::string target{};
  /// False for a file that only serves to look names up.
  bool listed = true;
  /// A .swiftinterface, which shows the stored properties of frozen types only.
  bool is_interface = false;
};

struct Sources {
  std::vector<SourceFile> files;
  /// What the project's headers declare. Their structs take their sizes from the report.
  std::vector<CExport> c_exports;
};

/// Adds the declarations of `sources` to `universe`, which already has those of binaries. What does not parse
/// joins the report's problems, and classes that an #if leaves out join its inactive ones.
void declare(const Sources& sources, Universe& universe, Report& report);

/// For `sizeof`: a type with the layout of `subject`, which is a type, or declarations of which the last
/// counts. Throws if it is neither.
TypeRef declare_subject(const std::string& subject, const syntax::Build& build, Universe& universe,
                        Report& report);

}  // namespace ivarfit::swift::source
