#include "cli/snippet/program.h"

#include <llvm/Support/FileSystem.h>

#include <algorithm>

#include "project/source_files.h"
#include "support/error.h"
#include "support/files.h"

namespace ivarfit::cli::snippet {

File::File(std::string file_name, std::string file_text)
    : name(std::move(file_name)),
      text(std::move(file_text)),
      words(source::split_words(text)),
      pieces(split_pieces(words)) {}

std::filesystem::path File::folder() const {
  const std::filesystem::path parent = std::filesystem::path(name).parent_path();
  return parent.empty() ? "." : parent;
}

bool File::has(Role role) const { return std::ranges::count(pieces, role, &Piece::role) != 0; }

bool File::has(Role role, std::string_view piece_name) const {
  return std::ranges::any_of(
      pieces, [&](const Piece& piece) { return piece.role == role && piece.name == piece_name; });
}

bool File::mentions(llvm::StringRef names) const {
  return std::ranges::any_of(
      words, [names](const source::Word& word) { return source::is_among(word.text, names); });
}

void Program::add_source(std::string name, std::string text) {
  read_headers_of(sources_.emplace_back(std::move(name), std::move(text)));
}

std::filesystem::path Program::find_header(const File& importer, std::string_view quoted) const {
  if (quoted.size() < 3 || !quoted.starts_with('"')) return {};
  std::vector<std::filesystem::path> folders{importer.folder()};
  folders.insert(folders.end(), include_folders_.begin(), include_folders_.end());
  for (const std::filesystem::path& folder : folders) {
    std::filesystem::path header = folder / quoted.substr(1, quoted.size() - 2);
    if (llvm::sys::fs::exists(header.string())) return header;
  }
  return {};
}

void Program::read_headers_of(const File& importer) {
  for (const Piece& piece : importer.pieces) {
    if (piece.role != Role::import) continue;
    const std::string path = find_header(importer, piece.name).string();
    if (!llvm::sys::fs::is_regular_file(path) || !header_paths_.insert(real_path(path)).second) continue;
    std::string text;
    // Clang reports a header that cannot be read.
    if (failure_of([&] { text = read_bytes(path, largest_source_file, "a header"); })) continue;
    read_headers_of(headers_.emplace_back(path, std::move(text)));
  }
}

bool Program::any_file(const std::function<bool(const File&)>& test) const {
  return std::ranges::any_of(sources_, test) || std::ranges::any_of(headers_, test);
}

bool Program::has(Role role, std::string_view name) const {
  return any_file([&](const File& file) { return file.has(role, name); });
}

bool Program::mentions(llvm::StringRef names) const {
  return any_file([names](const File& file) { return file.mentions(names); });
}

}  // namespace ivarfit::cli::snippet
