#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/Support/raw_ostream.h>

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "cli/commands.h"
#include "report/text/writer.h"

// Where results and messages go.
namespace ivarfit::cli {

enum class Format : std::uint8_t { text, json, csv, markdown, html, xcode, sarif };

struct OutputOptions {
  Format format = Format::text;
  std::string path = "-";
  std::string colour = "auto";

  /// Throws if the output would replace `input`, under any of its names. "-" is standard input.
  void spare(const std::string& input) const;
};

/// Throws if a report at `path` would replace what looks like an input: a slip must not cost the user a file.
void check_replaceable(const std::string& path);

/// Adds --format (limited to `formats`), -o and --color.
void add_output_options(CLI::App& command, OutputOptions& options, std::initializer_list<Format> formats);

/// Calls `write` with the destination, bare and as terminal text. A file appears whole or not at all.
void write_output(const OutputOptions& options,
                  llvm::function_ref<void(llvm::raw_ostream&, report::Writer&)> write);

/// One line on standard error.
void tell(std::string_view message);

/// All that tell() has said, for a report that will be read away from the terminal.
const std::vector<std::string>& told();

}  // namespace ivarfit::cli
