#include "driver/inputs/input_kinds.h"

#include <llvm/Support/FileSystem.h>

#include <algorithm>
#include <functional>

#include "saved/json_reader.h"
#include "support/error.h"
#include "support/wording.h"

namespace ivarfit::driver {
namespace {

bool has_classes(const binary::Binary& binary) {
  return std::ranges::any_of(binary.slices,
                             [](const binary::Slice& slice) { return slice.has_classes || slice.fault; });
}

bool has_dwarf(const binary::Binary& binary) {
  return std::ranges::any_of(binary.slices, &binary::Slice::has_dwarf);
}

void add_saved_report(const std::string& path, std::string_view text, Input& input) {
  input.reports.push_back({path, saved::read_json(text, path)});
  for (Type& type : input.reports.back().report.types) type.saved_in = path;
}

void take_findings(binary::Findings&& findings, Input& input) {
  std::ranges::move(findings.binaries, std::back_inserter(input.binaries));
  std::ranges::move(findings.problems, std::back_inserter(input.problems));
}

/// Runs `work`, and puts the path before any complaint of it.
void about(const std::string& path, llvm::function_ref<void()> work) {
  if (const auto failure = failure_of(work)) throw Error("{}: {}", path, *failure);
}

/// With `read` false, it only says whether the file is worth a mention.
bool examine_bystander(const std::string& path, bool read, Input& input) {
  binary::Contents contents;
  about(path, [&] { contents = binary::open_file(path); });
  const binary::Format format = binary::format_of(contents->getBuffer());
  const bool is_report = format == binary::Format::other && saved::is_saved_report(contents->getBuffer());
  if (!read) return is_report || path.ends_with(".ipa") || path.ends_with("framework.zip");
  if (is_report) add_saved_report(path, contents->getBuffer(), input);
  if (format == binary::Format::other) return false;
  binary::Findings findings;
  about(path, [&] { binary::find_in_file(path, contents, true, findings); });
  std::erase_if(findings.binaries,
                [](const binary::Binary& binary) { return !has_classes(binary) && !has_dwarf(binary); });
  take_findings(std::move(findings), input);
  return false;
}

void examine_folder(Input& input, const Exclusions& exclusions, SourceInputs& sources) {
  binary::Findings findings;
  binary::find_in_folder(input.path, exclusions, findings);
  const bool found_classes = std::ranges::any_of(findings.binaries, has_classes);
  // A bundle's headers are no input: its binary says more.
  const std::size_t code_before = sources.code_file_count();
  if (!is_bundle(input.path) || findings.binaries.empty())
    input.has_source = sources.add_folder(input.path, exclusions);
  input.has_only_headers = input.has_source && sources.code_file_count() == code_before;
  std::vector<std::string> bystanders = std::move(findings.bystanders);
  take_findings(std::move(findings), input);

  // A project's old reports, its Android libraries and its zipped releases are not the project.
  const bool wanted = !input.has_source && !found_classes;
  std::vector<std::string> passed_over;
  for (const std::string& path : bystanders) {
    const auto failure = failure_of([&] {
      if (examine_bystander(path, wanted, input)) passed_over.push_back(path);
    });
    if (failure) input.problems.push_back({codes::unreadable_input, *failure});
  }
  if (!passed_over.empty()) {
    input.notes.push_back(
        {codes::input_skipped,
         fmt::format(
             "passed over {}: beside source or binaries, a saved report or zip file is read only when named",
             first_of_many(passed_over.front(), passed_over.size()))});
  }
  const bool is_empty =
      !input.has_source && input.binaries.empty() && input.reports.empty() && input.problems.empty();
  if (is_empty)
    input.problems.push_back(
        {codes::no_types,
         fmt::format(
             "{}: the folder holds no Swift, Objective-C, C or C++ source, no binary and no saved report{}",
             input.path, exclusions.empty() ? "" : ", apart from what is excluded")});
}

void examine_binary_file(Input& input, const binary::Contents& contents, bool on_disk) {
  binary::Findings findings;
  binary::find_in_file(input.path, contents, on_disk, findings);
  std::erase_if(findings.binaries, std::not_fn(&binary::Binary::holds_code));
  if (findings.binaries.empty() && findings.problems.empty())
    throw Error("the archive holds no Mach-O binary");
  for (const binary::Binary& binary : findings.binaries) {
    if (std::ranges::any_of(binary.slices, &binary::Slice::is_elf) && !has_dwarf(binary))
      throw Error("an ELF file is read only for its DWARF, and this has none; build it with -g");
  }
  take_findings(std::move(findings), input);
}

void examine_file(Input& input, const std::string& path, SourceInputs& sources) {
  const bool on_disk = path != "-" && llvm::sys::fs::is_regular_file(path);
  binary::Contents contents;
  about(input.path, [&] { contents = on_disk ? binary::open_file(path) : binary::read_stream(path); });
  const std::string_view bytes = contents->getBuffer();

  if (binary::format_of(bytes) != binary::Format::other) {
    about(input.path, [&] { examine_binary_file(input, contents, on_disk); });
  } else if (saved::looks_like_json(bytes) || (path.ends_with(".json") && !bytes.empty())) {
    add_saved_report(input.path, bytes, input);
  } else if (bytes.starts_with(std::string_view("\0\5\26\7", 4))) {
    throw Error("{}: it only holds a Mac's attributes for the file of the same name without \"._\"", path);
  } else if (bytes.starts_with("--- !tapi-tbd")) {
    throw Error("{}: a .tbd stub holds no layouts; use the framework from a simulator runtime", input.path);
  } else if (bytes.starts_with("\x1f\x8b") || path.ends_with(".tar")) {
    throw Error("{}: of archives, only zip files are read; unpack it first", input.path);
  } else {
    on_disk ? sources.add_file(path) : sources.add_snippet(std::string(bytes));
    input.has_source = true;
  }
}

}  // namespace

Input examine_input(const std::string& path, const Exclusions& exclusions, SourceInputs& sources) {
  Input input{.path = path == "-" ? "standard input" : path};
  const auto failure = failure_of([&] {
    if (path != "-" && llvm::sys::fs::is_directory(path)) return examine_folder(input, exclusions, sources);
    examine_file(input, path, sources);
  });
  const bool may_be_type = path.find_first_of("./-") == std::string::npos && !llvm::sys::fs::exists(path);
  if (failure)
    input.problems.push_back(
        {codes::unreadable_input, *failure + (may_be_type ? "; if it is a type, put --type before it" : "")});
  return input;
}

}  // namespace ivarfit::driver
