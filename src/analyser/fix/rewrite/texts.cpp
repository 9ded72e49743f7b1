#include "fix/rewrite/texts.h"

#include <algorithm>
#include <tuple>

#include "project/source_files.h"
#include "support/files.h"

namespace ivarfit::fix {

IndexedText::IndexedText(std::string path, std::string text)
    : path_(std::move(path)), text_(std::move(text)), words_(source::split_words(text_)), line_starts_{0} {
  for (std::size_t end = text_.find('\n'); end != std::string::npos; end = text_.find('\n', end + 1))
    line_starts_.push_back(end + 1);
}

std::size_t IndexedText::offset_of(const Location& location) const {
  if (location.line == 0 || location.line > line_starts_.size()) return text_.size();
  return std::min(line_starts_[location.line - 1] + location.column - 1, text_.size());
}

Splice IndexedText::difference(std::size_t begin, std::string_view before, std::string_view after) const {
  const auto [old_begin, new_begin] = std::ranges::mismatch(before, after);
  const auto [old_end, new_end] = std::mismatch(before.rbegin(), std::make_reverse_iterator(old_begin),
                                                after.rbegin(), std::make_reverse_iterator(new_begin));
  return {path_, begin + static_cast<std::size_t>(old_begin - before.begin()),
          begin + static_cast<std::size_t>(old_end.base() - before.begin()),
          std::string(new_begin, new_end.base())};
}

const IndexedText& Texts::of(Atom file) {
  if (const auto known = indexed_.find(file); known != indexed_.end()) return known->second;
  const std::string path = real_path(file.str());
  const auto edit = edits_.find(path);
  return indexed_.try_emplace(file, path, edit != edits_.end() ? edit->second.after : load_source(path))
      .first->second;
}

FileEdits Texts::with(std::vector<Splice> splices) const {
  std::ranges::sort(splices, {}, [](const Splice& splice) { return std::tie(splice.path, splice.begin); });
  FileEdits edits = edits_;
  for (auto splice = splices.begin(); splice != splices.end();) {
    const std::string& path = splice->path;
    const auto [entry, is_new] = edits.try_emplace(path);
    if (is_new) entry->second.before = entry->second.after = load_source(path);
    const std::string old = std::exchange(entry->second.after, "");
    std::size_t copied = 0;
    for (; splice != splices.end() && splice->path == path; copied = (splice++)->end)
      entry->second.after.append(old, copied, splice->begin - copied).append(splice->text);
    entry->second.after.append(old, copied);
  }
  return edits;
}

void Texts::keep(FileEdits edits) {
  edits_ = std::move(edits);
  indexed_.clear();
}

}  // namespace ivarfit::fix
