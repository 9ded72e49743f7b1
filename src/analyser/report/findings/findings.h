#pragma once

#include <llvm/Support/raw_ostream.h>

#include <span>
#include <string>
#include <string_view>

#include "model/model.h"

// Results for an editor or a code-scanning service: one message at one place each.
namespace ivarfit::report {

struct Finding {
  /// One of the rules that findings.cpp describes.
  std::string_view rule;
  /// Otherwise it is a note.
  bool is_warning = true;
  const Type* type = nullptr;
  Location location;
  std::string message;
};

/// Its declaration, or else its binary.
Location location_of(const Type& type);

/// `/path/File.m:12:5: warning: message (rule)`.
void write_xcode(llvm::raw_ostream& out, std::span<const Finding> findings);

/// SARIF 2.1.0. Files under the working directory get relative paths.
void write_sarif(llvm::raw_ostream& out, std::span<const Finding> findings, std::string_view version,
                 std::span<const Remark> problems = {});

}  // namespace ivarfit::report
