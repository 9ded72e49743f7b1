#include "project/manifest/spec_builder.h"

#include <llvm/ADT/StringRef.h>

#include "project/targets/limits.h"

namespace ivarfit::project {
namespace {

bool holds_settings(llvm::StringRef attribute) {
  return attribute.ends_with("xcconfig") || attribute == "compiler_flags" || attribute == "attributes_hash";
}

}  // namespace

SpecPart SpecBuilder::add_root() {
  specs_.emplace_back();
  return {specs_.size() - 1};
}

SpecPart SpecBuilder::add_child(const SpecPart& parent, std::string list, std::string name) {
  const SpecPart child = add_root();
  specs_.back().depth = specs_[parent.spec].depth + 1;
  if (specs_.back().depth > deepest_nesting) throw Error("it nests more than {} deep", deepest_nesting);
  specs_[parent.spec].children[std::move(list)].push_back(child.spec);
  set(child, "name", {std::move(name)}, true);
  return child;
}

void SpecBuilder::set(const SpecPart& part, const std::string& attribute, Node value, bool surely) {
  auto& attributes = specs_[part.spec].attributes;
  if (attribute == "deployment_target" || attribute == "platform") {
    // `s.ios.deployment_target = '15.0'`, and `s.platform = :ios, '15.0'`.
    std::vector<std::string> words = value.texts();
    if (attribute == "deployment_target") words.insert(words.begin(), part.platform);
    words.resize(2);
    Node& platforms = attributes[""]["platforms"];
    platforms.is_list = true;
    platforms.items.push_back({.text = surely ? words[1] : unknown_text, .key = words[0]});
    return;
  }
  Node& stored = attributes[part.platform][attribute == "default_subspec" ? "default_subspecs" : attribute];
  if (surely) {
    stored = std::move(value);
  } else if (attribute == "source_files" || attribute == "module_name") {
    // If the files are built at all, it is as this spec says.
    if (!stored.is_list) stored = Node::list({std::move(stored)});
    stored.items.push_back(std::move(value));
  } else {
    stored = Node::unknown();
  }
}

Node SpecBuilder::get(const SpecPart& part, const std::string& attribute) {
  // The reader may go on to change what it got.
  if (holds_settings(attribute)) leave_open(part);
  const auto& attributes = specs_[part.spec].attributes[part.platform];
  const auto found = attributes.find(attribute);
  return found == attributes.end() ? Node::unknown() : found->second;
}

void SpecBuilder::add_dependency(const SpecPart& part, std::string name) {
  Node& dependencies = specs_[part.spec].attributes[part.platform]["dependencies"];
  dependencies.is_list = true;
  dependencies.items.push_back({.key = std::move(name)});
}

Node SpecBuilder::take(std::size_t index) {
  Spec& spec = specs_[index];
  if (spec.is_open) {
    Node& flags = spec.attributes[""]["compiler_flags"];
    flags = Node::list({std::move(flags), Node::unknown()});
  }
  Node whole = Node::list();
  for (auto& [platform, attributes] : spec.attributes) {
    if (!platform.empty()) whole.items.push_back({.is_list = true, .key = platform});
    Node& table = platform.empty() ? whole : whole.items.back();
    for (auto& [name, value] : attributes) table.items.emplace_back(std::move(value)).key = name;
  }
  for (const auto& [list, children] : spec.children) {
    Node taken{.is_list = true, .key = list};
    for (const std::size_t child : children) taken.items.push_back(take(child));
    whole.items.push_back(std::move(taken));
  }
  return whole;
}

}  // namespace ivarfit::project
