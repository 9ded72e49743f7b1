#include "source/audit/record_finder.h"

#include <utility>

#include "source/audit/statements.h"

namespace ivarfit::source {
namespace {

class RecordScanner {
 public:
  RecordScanner(const Trace& trace, bool is_cxx) : trace_(trace), is_cxx_(is_cxx) {}

  std::vector<WrittenRecord> run() && {
    for (std::size_t position = 0; position < trace_.tokens.size(); ++position) position = read(position);
    std::erase_if(records_, [](const WrittenRecord& record) { return record.name.empty(); });
    return std::move(records_);
  }

 private:
  struct Braces {
    /// The length of `scope_`, and the number of records, outside them.
    std::size_t outer_scope = 0;
    std::size_t records_before = 0;
    /// Those of a function or a template. If they are never closed, what follows is not really theirs.
    bool hides_records = false;
    /// The first record in them takes its name from the typedef that they are in.
    bool names_record = false;
  };

  /// Returns the last position that it dealt with.
  std::size_t read(std::size_t position) {
    const std::string_view text = trace_.text_at(position);
    const std::string_view previous = trace_.text_at(position - 1);
    if (text == "namespace" && is_cxx_) return read_namespace(position);
    if (is_one_of(text, {"struct", "union", "class"}) && !is_one_of(previous, {"enum", "@"}))
      return read_record(position);
    if (text == "template" && is_cxx_) in_template_ = true;
    if (text == "typedef") in_typedef_ = true;
    if (text == ";") in_template_ = in_typedef_ = false;
    if (text == "{") open("", !(previous == "0" && trace_.text_at(position - 2) == "extern"));
    if (text == "}") close(position);
    return position;
  }

  void open(const std::string& scope, bool hides_records) {
    braces_.push_back({scope_.size(), records_.size(), hides_records || in_template_});
    if (is_cxx_ && !scope.empty()) scope_ += scope + "::";
    in_template_ = in_typedef_ = false;
  }

  void close(std::size_t position) {
    if (braces_.empty()) return;
    const Braces braces = braces_.back();
    braces_.pop_back();
    scope_.resize(braces.outer_scope);
    const std::size_t name = after_attributes(position + 1);
    if (braces.names_record && trace_.is_name_at(name))
      records_[braces.records_before].name = scope_ + std::string(trace_.text_at(name));
    if (braces.hides_records) records_.resize(braces.records_before);
  }

  [[nodiscard]] std::size_t after_attributes(std::size_t position) const {
    while (is_one_of(trace_.text_at(position), {"__attribute__", "alignas"}))
      position = after_brackets(trace_, position + 1);
    return position;
  }

  [[nodiscard]] TokenRange name_at(std::size_t position) const {
    return trace_.is_name_at(position) ? with_scopes(trace_, position) : TokenRange{position, position};
  }

  std::size_t read_namespace(std::size_t keyword) {
    const TokenRange name = name_at(keyword + 1);
    if (trace_.text_at(name.end) != "{") return keyword;
    open(trace_.text_at(keyword - 1) == "inline" ? "" : spelling_of(trace_, name), false);
    return name.end;
  }

  std::size_t read_record(std::size_t keyword) {
    const TokenRange tag = name_at(after_attributes(keyword + 1));
    std::size_t brace = tag.end + (trace_.text_at(tag.end) == "final" ? 1 : 0);
    if (trace_.text_at(brace) == ":" && is_cxx_) {
      while (!is_one_of(trace_.text_at(brace), {"{", ";", "", "struct", "class"})) ++brace;
    }
    if (trace_.text_at(brace) != "{") return keyword;
    const std::string name = spelling_of(trace_, tag);
    const bool is_in_typedef = in_typedef_;
    const std::string listed = name.empty() ? "" : scope_ + name;
    open(name, false);
    braces_.back().names_record = is_in_typedef && name.empty();
    records_.push_back(
        {listed, trace_.text_at(keyword) == "union", name.empty() ? keyword : tag.end - 1, brace});
    return brace;
  }

  const Trace& trace_;
  bool is_cxx_;
  std::vector<WrittenRecord> records_;
  std::vector<Braces> braces_;
  /// "outer::inner::".
  std::string scope_;
  bool in_template_ = false;
  bool in_typedef_ = false;
};

}  // namespace

std::vector<WrittenRecord> find_records(const Trace& trace, bool is_cxx) {
  return RecordScanner(trace, is_cxx).run();
}

}  // namespace ivarfit::source
