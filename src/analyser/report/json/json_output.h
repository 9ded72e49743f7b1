#pragma once

#include <llvm/Support/JSON.h>

#include <string>
#include <string_view>
#include <vector>

#include "model/model.h"

// The pieces that the JSON of each command, SARIF and the HTML page's data share.
namespace ivarfit::report {

/// A binary or a file's name can hold bytes that are not UTF-8, and JSON cannot.
inline llvm::json::Value json_text(std::string_view text) {
  return llvm::json::isUTF8(text) ? llvm::json::Value(llvm::StringRef(text))
                                  : llvm::json::Value(llvm::json::fixUTF8(text));
}

inline llvm::json::Value json_text_or_null(std::string_view text) {
  return text.empty() ? nullptr : json_text(text);
}

void put_sentences(llvm::json::OStream& json, llvm::StringRef key, const std::vector<std::string>& sentences);
void put_sentences(llvm::json::OStream& json, llvm::StringRef key, const std::vector<Remark>& remarks);

/// "schema", "arch", "platform" and "allocator".
void put_heading(llvm::json::OStream& json, const Report& report);

/// "name", "kind", "certainty", "file" and "line".
void put_identity(llvm::json::OStream& json, const Type& type);

}  // namespace ivarfit::report
