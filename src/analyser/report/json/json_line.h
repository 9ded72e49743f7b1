#pragma once

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/JSON.h>

#include <algorithm>
#include <concepts>
#include <string_view>
#include <utility>

#include "model/diagnostic.h"

namespace ivarfit::report {

/// The members of an object on one line, so that a report under version control has a line a field.
/// Fields are most of a report, and LLVM's writer checks and escapes every key anew; here keys are trusted.
class JsonLine {
 public:
  explicit JsonLine(llvm::raw_ostream& out) : out_(out) {}

  template <std::integral Number>
  void attribute(llvm::StringRef key, Number number) {
    start(key) << fmt::format_int(number).c_str();
  }

  void attribute(llvm::StringRef key, bool flag) { start(key) << (flag ? "true" : "false"); }

  void attribute(llvm::StringRef key, llvm::StringRef text) {
    const auto is_plain = [](char byte) { return llvm::isPrint(byte) && byte != '"' && byte != '\\'; };
    if (std::ranges::all_of(text, is_plain)) {
      start(key) << '"' << text << '"';
    } else {
      start(key) << llvm::json::Value(llvm::json::isUTF8(text) ? text.str() : llvm::json::fixUTF8(text));
    }
  }

  llvm::raw_ostream& start(llvm::StringRef key) {
    return out_ << (std::exchange(is_first_, false) ? "\"" : ",\"") << key << "\":";
  }

 private:
  llvm::raw_ostream& out_;
  bool is_first_ = true;
};

void put_text(auto& json, llvm::StringRef key, std::string_view text) {
  json.attribute(key, llvm::StringRef(text));
}

// Keys beyond the core schema are left out where they would be empty, zero or false.
void put_if_set(auto& json, llvm::StringRef key, std::string_view text) {
  if (!text.empty()) put_text(json, key, text);
}

template <std::integral Number>
void put_if_set(auto& json, llvm::StringRef key, Number number) {
  if (number != Number{}) json.attribute(key, number);
}

inline void put_line(llvm::json::OStream& json, llvm::function_ref<void(JsonLine&)> contents) {
  json.rawValue([&](llvm::raw_ostream& out) {
    JsonLine line(out << '{');
    contents(line);
    out << '}';
  });
}

inline void put_line(llvm::json::OStream& json, llvm::StringRef key,
                     llvm::function_ref<void(JsonLine&)> contents) {
  json.attributeBegin(key);
  put_line(json, contents);
  json.attributeEnd();
}

void put_location(auto& json, const Location& location) {
  put_if_set(json, "file", location.file);
  put_if_set(json, "line", location.line);
  put_if_set(json, "column", location.column);
}

}  // namespace ivarfit::report
