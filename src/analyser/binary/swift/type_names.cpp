#include "binary/swift/type_names.h"

#include <numeric>

#include "swift/demangle/demangle.h"
#include "swift/types/spelling.h"

namespace ivarfit::binary {
namespace {

swift::DeclKind kind_of_declaration(const Descriptor& descriptor) {
  switch (descriptor.kind()) {
    case ContextKind::class_type:
      return descriptor.is_actor() ? swift::DeclKind::actor : swift::DeclKind::class_type;
    case ContextKind::struct_type: return swift::DeclKind::structure;
    case ContextKind::enum_type: return swift::DeclKind::enumeration;
    default: return swift::DeclKind::protocol;
  }
}

std::vector<std::uint32_t> levels_of_arguments(swift::TypeRef type) {
  std::vector<std::uint32_t> levels;
  for (; type != nullptr && type->node == swift::Node::nominal; type = type->inner) {
    if (!type->children.empty())
      levels.insert(levels.begin(), static_cast<std::uint32_t>(type->children.size()));
  }
  return levels;
}

/// A descriptor counts the parameters of the contexts around it among its own.
void add_own_level(std::vector<std::uint32_t>& levels, std::uint32_t total) {
  if (total > limits::generic_parameters)
    throw Error("damaged: it claims {} generic parameters, and the limit is {}", total,
                limits::generic_parameters);
  const std::uint32_t outer = std::reduce(levels.begin(), levels.end());
  if (total > outer) levels.push_back(total - outer);
}

}  // namespace

/// Names lead to descriptors and descriptors to names, so a damaged file can make either go on for ever.
class TypeNames::Descent {
 public:
  explicit Descent(unsigned& depth) : depth_(depth) {
    if (depth_ == limits::nesting)
      throw Error("damaged: it lies within itself, or deeper than the limit of {}", limits::nesting);
    ++depth_;
  }
  ~Descent() { --depth_; }
  Descent(const Descent&) = delete;
  Descent& operator=(const Descent&) = delete;

 private:
  unsigned& depth_;
};

class TypeNames::Surroundings : public swift::NameSurroundings {
 public:
  Surroundings(TypeNames& names, std::uint64_t start) : names_(names), start_(start) {}

  swift::TypeRef follow(swift::Symbolic kind, std::size_t offset) override {
    using enum swift::Symbolic;
    const Image& image = names_.image_;
    const std::uint64_t distance = start_ + offset;
    if (kind == descriptor) return names_.referent(image.relative(distance));
    if (kind == pointer_to_descriptor) return names_.referent(image.through_slot(distance));
    if (kind == accessor_function) throw Error("only a function of the binary names it");
    // The others lead to a record that holds a mangled name, after one word or two.
    const std::uint64_t record = image.address_of(image.relative(distance));
    return names_.demangle(
        image.address_of(image.relative(record + (kind == shared_existential_shape ? 8 : 4))));
  }

  void notice_spelled_protocol(swift::TypeRef protocol) override {
    names_.spelled_protocols_.push_back(protocol);
  }

 private:
  TypeNames& names_;
  std::uint64_t start_;
};

const TypeNames::Context& TypeNames::context(std::uint64_t descriptor) {
  if (const auto known = contexts_.find(descriptor); known != contexts_.end()) return known->second;
  const Descent descent(depth_);
  Context made = read_context({image_, descriptor});
  if (made.type != nullptr) met_.push_back(descriptor);
  return contexts_.try_emplace(descriptor, std::move(made)).first->second;
}

TypeNames::Context TypeNames::read_context(const Descriptor& descriptor) {
  const ContextKind kind = descriptor.kind();
  if (kind == ContextKind::module) return {.name = descriptor.name()};
  const bool is_named = descriptor.is_type() || kind == ContextKind::protocol;
  if (!is_named && kind != ContextKind::extension && kind != ContextKind::anonymous) return {};

  // In an object file, the type around it may be another file's.
  const Pointer parent = descriptor.parent();
  const swift::TypeRef foreign_parent = parent.address ? nullptr : referent(parent);
  Context made =
      foreign_parent != nullptr ? Context{foreign_parent->name} : context(image_.address_of(parent));
  if (made.name.empty()) throw Error("damaged: it lies in no module");
  made.type = nullptr;
  made.is_private |= kind == ContextKind::anonymous;
  if (kind == ContextKind::extension) {
    const swift::TypeRef extended = demangle(image_.address_of(descriptor.extended_type()));
    // A protocol is mangled as its existential, or as Self.
    const swift::TypeRef named = extended->node == swift::Node::existential && !extended->children.empty()
                                     ? extended->children[0]
                                     : extended;
    made.name =
        fmt::format("{}.{}", made.name.substr(0, made.name.find('.')), swift::without_module(named->name));
    made.levels = levels_of_arguments(extended);
    made.is_private |= !named->identity.empty() && named->identity != path_;
  } else if (is_named) {
    const std::string_view name = descriptor.name();
    made.name = fmt::format("{}.{}", made.name,
                            descriptor.is_imported_error() ? swift::imported_error_name(name) : name);
    // Private types of one name differ only in where they lie.
    const Atom identity =
        made.is_private ? Atom(fmt::format("{}+{:#x}", path_, descriptor.address())) : path_;
    made.type =
        types_.nominal({.name = made.name, .kind = kind_of_declaration(descriptor), .identity = identity});
  }
  if (made.name.size() > limits::name_bytes)
    throw Error("damaged: a name is longer than the limit of {} bytes", limits::name_bytes);
  if (kind != ContextKind::protocol) add_own_level(made.levels, descriptor.parameter_count());
  return made;
}

swift::TypeRef TypeNames::referent(const Pointer& descriptor) {
  if (descriptor.symbol.empty()) return context(image_.address_of(descriptor)).type;
  if (const auto known = imports_.find(descriptor.symbol.data()); known != imports_.end())
    return known->second;
  return imports_[descriptor.symbol.data()] = swift::demangle_symbol(descriptor.symbol, types_);
}

swift::TypeRef TypeNames::demangle(std::uint64_t address) {
  if (const auto known = types_by_address_.find(address); known != types_by_address_.end())
    return known->second;
  const Descent descent(depth_);
  const swift::TypeRef made =
      swift::demangle_type(image_.space().at(address).data(), types_, Surroundings(*this, address));
  return types_by_address_[address] = made;
}

swift::TypeRef TypeNames::type(const Pointer& mangled) {
  swift::TypeRef made = nullptr;
  const auto failure = failure_of([&] { made = demangle(image_.address_of(mangled)); });
  if (!failure) return made;
  made = types_.unresolved({}, *failure);
  if (mangled.address) types_by_address_[*mangled.address] = made;
  return made;
}

bool TypeNames::is_hidden(const Pointer& mangled) const {
  if (!mangled.address || !image_.space().holds(*mangled.address)) return false;
  const llvm::StringRef start = image_.space().at(*mangled.address).data().substr(0, 4);
  return start.ltrim('\xff').starts_with("\x09");
}

}  // namespace ivarfit::binary
