#include "project/settings.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>
#include <functional>

#include "project/setting_slips.h"
#include "project/yaml_tree.h"
#include "support/error.h"
#include "support/files.h"
#include "support/wording.h"

namespace ivarfit {
namespace {

class SettingsReader {
 public:
  explicit SettingsReader(const std::string& file) : settings_{.file = file} {}

  Settings read(const YamlNode& root) {
    if (root.form != YamlNode::Form::map && root.form != YamlNode::Form::empty)
      throw Error("{}:{}: expected lines of `key: value`, with a space after the colon", settings_.file,
                  root.line);
    const std::vector<Key> keys = known_keys();
    for (const YamlNode& entry : root.children) {
      const auto key = std::ranges::find(keys, llvm::StringRef(entry.key).lower(), &Key::name);
      if (key == keys.end()) refuse_key(entry, keys);
      if (entry.form != YamlNode::Form::empty) apply(*key, entry);
    }
    return std::move(settings_);
  }

 private:
  struct Key {
    std::string_view name;
    /// `text` takes one value, `list` any number, and `map` any number of NAME=VALUE.
    YamlNode::Form form;
    std::function<void(const std::string&)> set;
  };

  std::vector<Key> known_keys() {
    using enum YamlNode::Form;
    using Text = const std::string&;
    InputOptions& input = settings_.input;
    SourceOptions& source = input.source;
    Policy& policy = settings_.policy;
    return {
        {"arch", text, [&](Text name) { input.target.arch = parse_arch(name); }},
        {"platform", text, [&](Text name) { input.target.platform = parse_platform(name); }},
        {"allocator", text, [&](Text name) { input.allocator = parse_allocator(name); }},
        {"os_version", text, [&](Text number) { input.os_version = parse_os_version(number); }},
        {"header_paths", list, [&](Text path) { source.include_folders.push_back(resolve(path)); }},
        {"prefix_headers", list, [&](Text path) { source.forced_includes.push_back(resolve(path)); }},
        {"defines", map, [&](Text macro) { source.defines.push_back(checked_definition(macro)); }},
        {"undefines", list, [&](Text macro) { source.undefines.push_back(checked_undefinition(macro)); }},
        {"language", text, [&](Text name) { source.language = parse_language(name); }},
        {"sdk", text, [&](Text path) { source.sdk = resolve(path); }},
        {"build_dir", text, [&](Text path) { source.build_folder = resolve(path); }},
        {"configuration", text, [&](Text name) { input.build.configuration = name; }},
        {"target", list, [&](Text name) { input.build.targets.push_back(name); }},
        {"bases", map, [&](Text assignment) { add_base(assignment, input); }},
        {"with", list, [&](Text path) { input.with.push_back(resolve(path)); }},
        {"exclude", list, [&](Text glob) { input.excluded.push_back(glob); }},
        {"counts", text, [&](Text path) { settings_.counts = resolve(path); }},
        {"ignore", list, [&](Text pattern) { policy.ignored.emplace_back(pattern); }},
        {"budgets", map, [&](Text assignment) { policy.budgets.push_back(parse_budget(assignment)); }},
        {"live_budgets", map,
         [&](Text assignment) { policy.live_budgets.push_back(parse_budget(assignment)); }},
        {"fail_on", text, [&](Text name) { policy.fail_on = parse_fail_on(name); }},
        {"tolerance", text, [&](Text amount) { policy.tolerance = parse_tolerance(amount); }},
    };
  }

  void apply(const Key& key, const YamlNode& node) const {
    using enum YamlNode::Form;
    const auto set = [&](const std::string& value) {
      if (const auto failure = failure_of([&] {
            check_setting_text(node);
            if (key.form != text && !node.key.empty()) check_not_a_list(node);
            key.set(value);
          }))
        throw Error("{}:{}: {}: {}", settings_.file, node.line, key.name, *failure);
    };
    if (node.form == text) {
      set(node.text);
    } else if (node.form == list && key.form != text) {
      for (const YamlNode& item : node.children) {
        if (item.form != empty) apply(key, item);
      }
    } else if (node.form == map && key.form == map) {
      for (const YamlNode& entry : node.children) {
        if (entry.form > text)
          throw Error("{}:{}: {}: {} takes one value", settings_.file, entry.line, key.name, entry.key);
        apply(key, {text, entry.line, {}, entry.form == empty ? entry.key : entry.key + "=" + entry.text});
      }
    } else {
      constexpr std::array expected{"", "one value", "a list", "lines of `NAME: VALUE`"};
      throw Error("{}:{}: {} takes {}", settings_.file, node.line, key.name,
                  expected.at(static_cast<std::size_t>(key.form)));
    }
  }

  [[noreturn]] void refuse_key(const YamlNode& entry, const std::vector<Key>& keys) const {
    std::vector<std::string> names;
    names.reserve(keys.size());
    for (const Key& key : keys) names.emplace_back(key.name);
    const std::optional<std::string> meant = likely_meant(entry.key, names);
    throw Error("{}:{}: unknown key '{}'; {}", settings_.file, entry.line, entry.key,
                meant ? fmt::format("did you mean {}?", *meant)
                      : fmt::format("choose from {}", fmt::join(names, ", ")));
  }

  [[nodiscard]] std::string resolve(const std::string& path) const {
    const std::filesystem::path full =
        (std::filesystem::path(settings_.file).parent_path() / path).lexically_normal();
    return full.string();
  }

  Settings settings_;
};

/// The flags' values come first, and displace the file's values for the same macros.
void lay_over(const SourceOptions& flags, SourceOptions& options) {
  const auto macro_name = [](llvm::StringRef macro) { return macro.split('=').first; };
  const auto is_flag = [&](const std::string& macro) {
    return std::ranges::count(flags.defines, macro_name(macro), macro_name) +
               std::ranges::count(flags.undefines, macro_name(macro), macro_name) !=
           0;
  };
  std::erase_if(options.defines, is_flag);
  std::erase_if(options.undefines, is_flag);
  const SourceOptions from_file = std::exchange(options, flags);
  for (const auto list : {&SourceOptions::include_folders, &SourceOptions::defines, &SourceOptions::undefines,
                          &SourceOptions::forced_includes})
    std::ranges::copy(from_file.*list, std::back_inserter(options.*list));
  for (const auto path : {&SourceOptions::build_folder, &SourceOptions::sdk}) {
    if ((options.*path).empty()) options.*path = from_file.*path;
  }
  if (!options.language) options.language = from_file.language;
}

void lay_over(const InputOptions& flags, InputOptions& options) {
  InputOptions from_file = std::exchange(options, flags);
  if (!options.target.arch) options.target.arch = from_file.target.arch;
  if (!options.target.platform) options.target.platform = from_file.target.platform;
  if (!options.allocator) options.allocator = from_file.allocator;
  if (!options.os_version) options.os_version = from_file.os_version;
  if (options.build.configuration.empty()) options.build.configuration = from_file.build.configuration;
  if (options.build.targets.empty()) options.build.targets = from_file.build.targets;
  options.bases.merge(from_file.bases);
  std::ranges::copy(from_file.with, std::back_inserter(options.with));
  std::ranges::copy(from_file.excluded, std::back_inserter(options.excluded));
  options.source = std::move(from_file.source);
  lay_over(flags.source, options.source);
}

}  // namespace

Tolerance parse_tolerance(std::string_view text) {
  llvm::StringRef amount = llvm::StringRef(text).trim();
  if (!amount.consume_back("%")) return {.bytes = parse_bytes(amount)};
  double percent = 0;
  if (amount.rtrim().getAsDouble(percent) || !(percent >= 0))
    throw Error("'{}' is not a percentage, such as 10% or 2.5%", text);
  return {.percent = percent};
}

Budget parse_budget(std::string_view assignment) {
  const auto [pattern, size] = llvm::StringRef(assignment).rsplit('=');
  if (pattern.trim().empty() || size.empty())
    throw Error("'{}' is not a type and its bytes, such as Teacher=48", assignment);
  return {NamePattern(pattern.trim().str()), parse_bytes(size)};
}

std::optional<std::string> find_settings_above(const std::string& path) {
  namespace fs = std::filesystem;
  std::error_code error;
  for (fs::path folder = fs::weakly_canonical(fs::absolute(path, error), error);;
       folder = folder.parent_path()) {
    for (const char* name : {".ivarfit.yml", ".ivarfit.yaml"}) {
      // Relative, so that paths in a saved report are the same on every machine.
      if (fs::exists(folder / name, error))
        return (fs::proximate(folder, error) / name).lexically_normal().string();
    }
    if (!folder.has_relative_path()) return std::nullopt;
  }
}

std::string read_settings_text(const std::string& file) {
  constexpr std::size_t largest = 1 << 20;
  return read_text(file, largest, "a settings file");
}

Settings parse_settings(std::string_view text, const std::string& file, const InputOptions& flags) {
  Settings settings = SettingsReader(file).read(parse_yaml(text, file));
  lay_over(flags, settings.input);
  return settings;
}

Settings settings_for(std::span<const std::string> inputs, const InputOptions& flags) {
  std::optional<std::string> file;
  if (!flags.config.empty()) {
    file = flags.config;
  } else if (!flags.no_config) {
    file = find_settings_above(".");
    for (auto input = inputs.begin(); !file && input != inputs.end(); ++input)
      file = find_settings_above(*input);
  }
  return parse_settings(file ? read_settings_text(*file) : "", file.value_or(""), flags);
}

}  // namespace ivarfit
