#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "model/target.h"
#include "project/options.h"
#include "source/text/outline.h"
#include "source/text/thinning.h"
#include "source/witness.h"

namespace ivarfit::source {

struct SourceText {
  std::string text;
  Outline outline;
  /// Why a header could not be read, in which case it stands as empty.
  std::string problem;

  explicit SourceText(std::string contents);
  SourceText(const SourceText&) = delete;
  SourceText& operator=(const SourceText&) = delete;

  /// Found on first use.
  const SpareText& spare_text() const;

 private:
  mutable std::optional<SpareText> spare_text_;
};

struct FoundHeader {
  std::string path;
  /// A different file that fits equally well, if there is one.
  std::string rival;
};

/// The repository or package that holds the absolute folder `start`, or else the outermost folder with a
/// project file.
std::optional<std::string> enclosing_project(const std::filesystem::path& start);

/// The files around the inputs. It finds headers by name, as Xcode's header maps do.
class Project {
 public:
  /// `platform` decides among headers of one name.
  explicit Project(Platform platform = Platform::ios) : platform_(platform) {}

  /// Takes in the project that a file or a folder belongs to.
  void add_input(const std::string& path);

  /// Lets headers be found by name below a folder that is no part of the project.
  void add_library(const std::string& folder);

  /// As that, and its headers win over others that fit equally well.
  void add_include_folder(const std::string& folder);

  /// Visits each of its files that is wanted, by real path.
  void walk(const std::function<void(std::string)>& visit,
            const std::function<bool(std::string_view)>& is_wanted) const;
  [[nodiscard]] const std::set<std::string>& roots() const { return roots_; }

  /// It must hear of all that a file's result rests on. So the disk is reached only through this class, and
  /// what is worked out once for many files lies between Witness::begin_shared() and end_shared().
  void set_witness(Witness* witness) { witness_ = witness; }
  [[nodiscard]] Witness* witness() const { return witness_; }
  void note(Question question, std::string_view subject, std::string_view near = {}) const {
    if (witness_ != nullptr) witness_->asked(question, subject, near);
  }
  /// Whether header_text() has found nothing there.
  [[nodiscard]] bool has_missed(const std::string& path) const;

  void set_edited_files(EditedFiles files) { edited_files_ = std::move(files); }
  /// A file's text, as edited if it is. Throws if it cannot be read.
  [[nodiscard]] std::string load(const std::string& path) const;

  /// The best match for an include that the compiler's own search did not find, seen from the file `near`.
  std::optional<FoundHeader> find_header(std::string_view name, std::string_view near);

  /// Whether another header has the same file name.
  bool has_namesakes(std::string_view path);

  /// The headers of a module that has no umbrella header, as Swift packages allow.
  std::vector<std::string> module_headers(std::string_view module, std::string_view near);

  /// The .pch that applies to a source file.
  std::optional<FoundHeader> prefix_header(std::string_view source_path);

  /// As real_path(), but it asks the disk once.
  const std::string& real_path_of(const std::string& path);

  /// Read once. Null if there is no such file.
  const SourceText* header_text(const std::string& path);

 private:
  void index_headers();
  FoundHeader best_of(const std::vector<std::string>& equals);

  Witness* witness_ = nullptr;
  EditedFiles edited_files_;
  Platform platform_;
  std::set<std::string> roots_;
  std::set<std::string> chosen_folders_;
  /// Roots and libraries whose headers are not yet in `headers_`.
  std::set<std::string> unindexed_;
  /// By lower-case file name.
  std::unordered_map<std::string, std::set<std::string>> headers_;
  std::map<std::string, std::optional<FoundHeader>, std::less<>> prefix_headers_;
  std::unordered_map<std::string, std::optional<SourceText>> texts_;
  std::unordered_map<std::string, std::string> real_paths_;
};

}  // namespace ivarfit::source
