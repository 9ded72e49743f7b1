#include "saved/json_document.h"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>

#include "support/error.h"
#include "support/text.h"
#include "support/wording.h"

namespace ivarfit::saved {
namespace {

/// Throws with LLVM's "[3:14, byte=52]: Expected , or }" reworded.
llvm::json::Value parse_json(std::string_view text, llvm::function_ref<std::size_t()> first_line) {
  llvm::Expected<llvm::json::Value> value = llvm::json::parse(text);
  if (value) return std::move(*value);
  const std::string message = llvm::toString(value.takeError());
  const auto [place, cause] = llvm::StringRef(message).split("]: ");
  std::size_t line = 1;
  std::size_t byte = 0;
  place.drop_front().consumeInteger(10, line);
  place.split('=').second.consumeInteger(10, byte);
  const bool at_end = byte >= text.size() && !text.ends_with('}');
  throw Error("line {}: not valid JSON: {}", first_line() + line - 1,
              at_end || cause.contains("EOF") ? "it ends too soon, as if cut short" : cause.str());
}

/// The offset of the closing quote, or the text's size.
std::size_t end_of_string(std::string_view text, std::size_t opening) {
  std::size_t at = opening + 1;
  while (at < text.size() && text[at] != '"') at += text[at] == '\\' ? 2 : 1;
  return std::min(at, text.size());
}

}  // namespace

JsonDocument::JsonDocument(std::string_view text) {
  if (text.size() > json_size_limit)
    throw Error("it is larger than the limit of {} GiB for a report", json_size_limit >> 30);
  text_ = decode_text(text, from_utf16_);
  const std::string outline = cut_out_types();
  if (const auto failure = failure_of([&] { outline_ = parse_json(outline, [] { return 1; }); })) {
    // A bracket or quote that is missing from a type puts the rest out of step, so look there first.
    for (const std::string_view part : parts_) std::ignore = parse_part(part);
    throw Error("{}", *failure);
  }
}

/// It also counts the nesting, since LLVM's parser recurses without a limit.
std::string JsonDocument::cut_out_types() {
  std::string outline;
  std::string_view key;
  std::size_t depth = 0;
  std::size_t copied = 0;
  std::optional<std::size_t> part;
  for (std::size_t at = 0; at < text_.size(); ++at) {
    const char character = text_[at];
    if (character == '"') {
      const std::size_t opening = std::exchange(at, end_of_string(text_, at));
      if (depth == 1) key = text_.substr(opening + 1, at - opening - 1);
    } else if (character == '{' || character == '[') {
      if (++depth > json_nesting_limit)
        throw Error("line {}: it is nested deeper than the limit of {}", line_at(at), json_nesting_limit);
      if (depth == 3 && (key == "types" || key == "superclasses")) part = at;
    } else if ((character == '}' || character == ']') && depth != 0) {
      --depth;
      if (depth != 2 || !part) continue;
      outline += fmt::format("{}[{}]", text_.substr(copied, *part - copied), parts_.size());
      parts_.push_back(text_.substr(*part, at + 1 - *part));
      outline.append(static_cast<std::size_t>(std::ranges::count(parts_.back(), '\n')), '\n');
      copied = at + 1;
      part.reset();
    }
  }
  return outline.append(text_.substr(copied));
}

llvm::json::Value JsonDocument::expand(const llvm::json::Value& stand_in) const {
  const llvm::json::Array* index = stand_in.getAsArray();
  if (index == nullptr) return stand_in;
  const std::optional<std::uint64_t> part = index->size() == 1 ? index->front().getAsUINT64() : std::nullopt;
  return part && *part < parts_.size() ? parse_part(parts_[*part]) : stand_in;
}

llvm::json::Value JsonDocument::parse_part(std::string_view part) const {
  return parse_json(part, [&] { return line_at(static_cast<std::size_t>(part.data() - text_.data())); });
}

std::size_t JsonDocument::line_at(std::size_t offset) const {
  return 1 + static_cast<std::size_t>(std::ranges::count(text_.substr(0, offset), '\n'));
}

}  // namespace ivarfit::saved
