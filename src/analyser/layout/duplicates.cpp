#include "layout/duplicates.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/Hashing.h>
#include <llvm/ADT/StringRef.h>

#include <algorithm>
#include <map>
#include <span>
#include <unordered_map>

#include "layout/chains.h"

namespace ivarfit {
namespace {

using Namesakes = std::vector<std::size_t>;

/// The groups of two or more types that share a name.
std::vector<Namesakes> find_namesakes(const std::vector<Type>& types) {
  // An Atom's address is its identity.
  llvm::DenseMap<const char*, std::size_t> first_of_name(static_cast<unsigned>(types.size()));
  std::map<std::size_t, Namesakes> by_first;
  for (std::size_t index = 0; index < types.size(); ++index) {
    const std::size_t first = first_of_name.try_emplace(types[index].name.data(), index).first->second;
    if (first != index) by_first.try_emplace(first, 1, first).first->second.push_back(index);
  }
  std::vector<Namesakes> groups;
  groups.reserve(by_first.size());
  for (auto& [first, group] : by_first) groups.push_back(std::move(group));
  return groups;
}

bool is_source_class(const Type& type) { return type.is_class() && type.is_from_source(); }

bool has_same_ivar_names(const Type& source, const Type& binary) {
  auto next = binary.fields.begin();
  for (const Field& ivar : source.fields) {
    if (ivar.is_spacer()) continue;
    if (next == binary.fields.end() || (next++)->name != ivar.name) return false;
  }
  return next == binary.fields.end();
}

bool were_declared_alike(const Type& one, const Type& other) {
  const auto file_name = [](std::string_view path) { return path.substr(path.rfind('/') + 1); };
  return one.location.line != 0 && one.location.line == other.location.line &&
         file_name(one.location.file) == file_name(other.location.file);
}

/// A binary is what was really built, so it overrules a reading of its source that has doubts or differs.
bool is_overruled(const Type& source, const Type& binary) {
  if (!binary.listed || source.is_class() != binary.is_class()) return false;
  if (!source.is_class())
    return binary.provenance == Provenance::dwarf && binary.doubts.empty() &&
           were_declared_alike(source, binary);
  // An error may have cost the source its superclass too.
  const bool lost_superclass = source.as_class.superclass.empty() && source.certainty() == Certainty::unknown;
  if (is_source_class(binary) ||
      (source.as_class.superclass != binary.as_class.superclass && !lost_superclass))
    return false;
  if (source.as_class.interface_only || !source.doubts.empty()) return true;
  return (has_same_ivar_names(source, binary) || were_declared_alike(source, binary)) &&
         digest_of(source) != digest_of(binary);
}

void erase_marked(std::vector<Type>& types, const std::vector<bool>& marked) {
  std::size_t kept = 0;
  for (std::size_t index = 0; index < types.size(); ++index) {
    if (!marked[index] && kept++ != index) types[kept - 1] = std::move(types[index]);
  }
  types.resize(kept);
}

void drop_overruled(std::vector<Type>& types, std::span<const Namesakes> groups) {
  std::vector<bool> dropped(types.size());
  for (const Namesakes& group : groups) {
    for (const std::size_t index : group) {
      if (types[index].is_class() ? !is_source_class(types[index]) : types[index].doubts.empty()) continue;
      const auto built = std::ranges::find_if(
          group, [&](std::size_t other) { return is_overruled(types[index], types[other]); });
      if (built == group.end()) continue;
      dropped[index] = true;
      if (types[index].doubts.empty() && !types[index].as_class.interface_only)
        types[*built].notes.push_back(
            {codes::source_differs,
             "its source, as read here, gives another layout; this is the one that was built",
             types[index].location});
      if (types[*built].location.file.empty()) types[*built].location = types[index].location;
    }
  }
  erase_marked(types, dropped);
}

/// Of equal types, the one to keep: source knows the most, and a library has a better name than its parts.
auto worth_of(const Type& type) {
  const bool is_part = type.image.ends_with(".o") || type.image.ends_with(".o)");
  return std::tuple(type.listed, !type.as_class.interface_only, type.doubts.empty(), type.is_from_source(),
                    !is_part);
}

/// Two targets may each have an AppDelegate.m, and the two classes may well look alike.
bool are_separate_sources(const Type& one, const Type& other) {
  if (!is_source_class(one) || !is_source_class(other)) return false;
  const auto ends_with = [](llvm::StringRef path, llvm::StringRef end) {
    while (end.consume_front("./") || end.consume_front("../")) continue;
    return path.consume_back(end) && (path.empty() || path.ends_with("/") || end.empty());
  };
  return !ends_with(one.image, other.image) && !ends_with(other.image, one.image);
}

/// Chains must be resolved.
void merge_group(std::vector<Type>& types, Namesakes group, std::vector<bool>& dropped) {
  std::ranges::stable_sort(group, std::greater(), [&](std::size_t index) { return worth_of(types[index]); });
  std::unordered_map<std::size_t, std::size_t> kept_by_digest;
  std::vector<std::size_t> copies;
  for (const std::size_t index : group) {
    Type& type = types[index];
    const std::size_t digest =
        llvm::hash_combine(digest_of(type), type.resolved.inherited, type.resolved.bytes_over_base,
                           type.resolved.unknown_base.data());
    Type& kept = types[kept_by_digest.try_emplace(digest, index).first->second];
    if (&kept == &type || are_separate_sources(kept, type)) continue;
    copies.push_back(index);
    if (kept.location.file.empty()) kept.location = type.location;
  }
  for (const std::size_t index : copies) {
    // Where the name stays ambiguous, a copy still tells the subclasses beside it which one is theirs.
    types[index].listed = false;
    dropped[index] = copies.size() + 1 == group.size() || !types[index].is_class();
  }
}

}  // namespace

std::size_t digest_of(const Type& type) {
  llvm::hash_code digest = llvm::hash_combine(type.name.data(), type.as_class.runtime_name.data(), type.kind,
                                              type.as_class.superclass.data(), type.compiled.instance_size);
  for (const Field& field : type.fields) {
    // Readers differ in how they name and size what is not a plain member.
    if (field.is_spacer() || field.is_base_or_vtable()) continue;
    digest = llvm::hash_combine(digest, field.name.data(), field.offset,
                                field.bits ? field.bits->width : field.size);
  }
  return digest;
}

void merge_duplicates(Report& report) {
  std::vector<Namesakes> groups = find_namesakes(report.types);
  if (groups.empty()) return;
  drop_overruled(report.types, groups);

  resolve_chains(report);
  std::vector<bool> dropped(report.types.size());
  for (Namesakes& group : find_namesakes(report.types)) merge_group(report.types, std::move(group), dropped);
  erase_marked(report.types, dropped);
}

}  // namespace ivarfit
