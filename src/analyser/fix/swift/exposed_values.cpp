// `print(point)` shows a struct's properties in their order, and `withUnsafeBytes(of: point)` shows their
// bytes. Neither names the type, and we check no types. So the value is followed by name: whatever is
// declared on a line that mentions the whole value may be that value, or hold it.
#include <fmt/core.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "fix/swift/swift_project.h"
#include "project/source_files.h"

namespace ivarfit::fix {
namespace {

using llvm::StringRef;

bool is_name_character(char character) {
  return llvm::isAlnum(character) || character == '_' || character == '$';
}

/// String literals are included, for their interpolations.
std::vector<StringRef> names_on(StringRef line) {
  std::vector<StringRef> names;
  while (!(line = line.drop_until(is_name_character)).empty()) {
    names.push_back(line.take_while(is_name_character));
    line = line.drop_front(names.back().size());
  }
  return names;
}

bool prints(StringRef line) {
  return std::ranges::any_of(
      std::array{"print(", "Print(", "describing:", "reflecting:", "\\(", "escription"},
      [line](const char* marker) { return line.contains(marker); });
}

bool takes_bytes(StringRef name) {
  return name == "MemoryLayout" || name.starts_with("withUnsafe") || name.starts_with("Unsafe") ||
         source::is_one_of(
             name, {"unsafeBitCast", "bindMemory", "assumingMemoryBound", "withMemoryRebound", "storeBytes",
                    "loadUnaligned", "memcpy", "bytes", "bytesNoCopy", "makeBuffer", "setBytes",
                    "setVertexBytes", "setFragmentBytes", "fromByteOffset"});
}

class ValueFollower {
 public:
  ValueFollower(const swift::syntax::TypeDeclaration& type, bool describes_itself)
      : describes_itself_(describes_itself), names_{std::string(type.name)}, types_(names_) {
    for (const swift::syntax::Property& property : type.members.properties)
      properties_.emplace(property.name);
  }

  [[nodiscard]] const std::set<std::string, std::less<>>& names() const { return names_; }

  std::optional<std::string> follow(const Neighbourhood::File& file) {
    // The nearest declaration of a type above a line is taken for the one that the line is in.
    StringRef container;
    bool container_shows_members = false;
    std::size_t number = 0;
    for (const StringRef line : llvm::split(file.text, '\n')) {
      ++number;
      if (line.ltrim().starts_with("//")) continue;
      const std::vector<StringRef> names = names_on(line);
      for (std::size_t index = 0; index + 1 < names.size(); ++index) {
        if (!source::is_one_of(names[index], {"struct", "enum", "class", "actor", "extension"})) continue;
        container = names[index + 1];
        container_shows_members = names[index] == "struct" || names[index] == "enum";
      }
      const auto is_value = [&](StringRef name) {
        return (names_.contains(std::string_view(name)) ||
                (name == "self" && types_.contains(std::string_view(container)))) &&
               is_whole(name, line);
      };
      if (std::ranges::none_of(names, is_value)) continue;
      if (std::ranges::any_of(names, takes_bytes))
        return fmt::format("at {}:{} something that could hold it may be taken as bytes",
                           display_path(file.path), number);
      if (!describes_itself_ && prints(line))
        return fmt::format("at {}:{} something that could hold it may be printed, which shows the order",
                           display_path(file.path), number);
      if (add_declared(names, line) && container_shows_members && !line.contains("func ") &&
          (line.ltrim() != line || llvm::is_contained(names, container))) {
        types_.insert(container.str());
        names_.insert(container.str());
      }
    }
    return std::nullopt;
  }

 private:
  /// False for `point.x`, `points[0].x` and `Point(1, 2).x`. `name` is a piece of `line`.
  [[nodiscard]] bool is_whole(StringRef name, StringRef line) const {
    StringRef rest = line.drop_front(static_cast<std::size_t>(name.end() - line.begin()));
    for (std::size_t depth = 0; !rest.empty() && (depth > 0 || StringRef("([?!").contains(rest.front()));
         rest = rest.drop_front()) {
      depth += StringRef("([").contains(rest.front()) ? 1 : 0;
      depth -= StringRef(")]").contains(rest.front()) ? 1 : 0;
    }
    if (!rest.consume_front(".")) return true;
    const StringRef member = rest.take_while(is_name_character);
    return !properties_.contains(std::string_view(member)) && member != "count" && member != "isEmpty";
  }

  /// Returns whether the line declares a property, a variable or a case.
  bool add_declared(const std::vector<StringRef>& names, StringRef line) {
    bool declares_storage = false;
    for (std::size_t index = 0; index < names.size(); ++index) {
      const StringRef before = index > 0 ? names[index - 1] : "";
      const StringRef after = index + 1 < names.size() ? names[index + 1] : "";
      const StringRef rest =
          line.drop_front(static_cast<std::size_t>(names[index].end() - line.begin())).ltrim();
      const bool is_storage = source::is_one_of(before, {"let", "var", "case"});
      const bool is_parameter = rest.starts_with(":") &&
                                types_.contains(std::string_view(
                                    after == "inout" && index + 2 < names.size() ? names[index + 2] : after));
      const bool is_assigned = rest.starts_with("= ");
      declares_storage = declares_storage || is_storage;
      if (is_storage || is_parameter || is_assigned || after == "in" ||
          source::is_one_of(before, {"func", "typealias"}))
        names_.insert(names[index].str());
      if (before == "typealias") types_.insert(names[index].str());
    }
    return declares_storage;
  }

  bool describes_itself_;
  /// Of everything that may be the value or hold it, and of the types among those.
  std::set<std::string, std::less<>> names_;
  std::set<std::string, std::less<>> types_;
  std::set<std::string, std::less<>> properties_;
};

}  // namespace

std::optional<std::string> find_exposed_value(const swift::syntax::TypeDeclaration& type,
                                              bool describes_itself, const Neighbourhood& neighbourhood) {
  for (const Neighbourhood::Mention& mention : neighbourhood.mentions_of(type.name)) {
    if (mention.file->path.ends_with(".metal"))
      return fmt::format("{} is named at {}, where a shader may mirror its layout", type.name,
                         mention.place());
  }
  ValueFollower follower(type, describes_itself);
  for (std::size_t known = 0; std::exchange(known, follower.names().size()) != follower.names().size();) {
    constexpr std::size_t most_names = 200;
    if (known > most_names) return "its values go too many ways to follow, and may be printed";
    std::map<std::string_view, const Neighbourhood::File*> files;
    for (const std::string& name : follower.names()) {
      for (const Neighbourhood::Mention& mention : neighbourhood.mentions_of(name))
        files[mention.file->path] = mention.file;
    }
    for (const auto& [path, file] : files) {
      std::optional<std::string> reason = path.ends_with(".swift") ? follower.follow(*file) : std::nullopt;
      if (reason) return reason;
    }
  }
  return std::nullopt;
}

}  // namespace ivarfit::fix
