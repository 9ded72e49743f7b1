#include "binary/objc/classes.h"

#include <algorithm>
#include <unordered_set>

#include "binary/objc/ivars.h"
#include "binary/objc/unlisted_data.h"
#include "binary/swift/runtime_names.h"
#include "layout/chains.h"
#include "swift/demangle/demangle.h"

namespace ivarfit::binary {
namespace {

constexpr std::size_t most_problems_told = 20;

std::string name_of_imported_class(llvm::StringRef symbol) {
  if (symbol.consume_front("_OBJC_CLASS_$_")) return demangle_runtime_name(symbol).value_or(symbol.str());
  std::string name = symbol.str();
  // A name that cannot be read still tells one superclass from another.
  std::ignore = failure_of([&] {
    swift::TypePool types;
    if (const swift::TypeRef type = swift::demangle_symbol(symbol, types)) name = type->name;
  });
  return name;
}

/// The first ivar that lies outside the bytes that its class claims.
const Field* stray_ivar(const Type& type) {
  const auto stray = std::ranges::find_if(type.fields, [&](const Field& ivar) {
    return ivar.extent() != 0 && (ivar.offset < type.compiled.instance_start ||
                                  ivar.offset + ivar.extent() > type.compiled.instance_size);
  });
  return stray == type.fields.end() ? nullptr : &*stray;
}

class ClassReader {
 public:
  ClassReader(const Image& image, Atom path, Target target, Report& report, SwiftTypes& swift,
              SwiftAliases& aliases)
      : image_(image),
        ivars_(image, target),
        swift_(swift),
        path_(path),
        target_(target),
        report_(report),
        aliases_(aliases) {}

  void read_all() {
    list_classes();
    if (report_.types.empty()) report_.types.reserve(addresses_.size());
    for (const std::uint64_t address : addresses_) {
      std::string_view name;
      const auto failure = failure_of([&] {
        const ClassData data = read_data(address);
        name = data.name;
        report_.types.push_back(read_class(address, data));
      });
      if (failure) complain(name.empty() ? fmt::format("at {:#x}", address) : std::string(name), *failure);
    }
    if (damaged_ > most_problems_told)
      report_.problems.push_back(
          {codes::damaged_type,
           fmt::format("{}: {} more classes are damaged", path_, damaged_ - most_problems_told),
           {.file = path_}});
  }

 private:
  void complain(const std::string& which, const std::string& failure) {
    if (++damaged_ > limits::damaged_parts)
      throw Error("more than {} of its classes are damaged; the rest were not read", limits::damaged_parts);
    if (damaged_ <= most_problems_told)
      report_.problems.push_back({codes::damaged_type,
                                  fmt::format("{}: class {}: {}", path_, which, failure),
                                  {.file = path_},
                                  failure});
  }

  void list_classes() {
    const std::uint64_t word = image_.word_size();
    std::unordered_set<std::uint64_t> seen;
    std::uint64_t count = 0;
    for (const Section& section : image_.space().sections()) {
      if (section.name != "__objc_classlist") continue;
      count += section.size / word;
      if (count > limits::classes)
        throw Error("damaged: it claims {} classes, and the limit is {}", count, limits::classes);
      for (std::uint64_t offset = 0; offset + word <= section.size; offset += word) {
        const auto failure = failure_of([&] {
          const std::uint64_t address = image_.address_of(image_.pointer(section.address + offset));
          if (!is_stub(address) && seen.insert(address).second) addresses_.push_back(address);
        });
        if (failure) complain(fmt::format("number {}", offset / word + 1), *failure);
      }
    }
  }

  /// Swift leaves a stub, with a small number for an isa, in place of a class that it builds at run time.
  [[nodiscard]] bool is_stub(std::uint64_t address) const {
    const std::uint64_t isa = image_.space().at(address).word(0, image_.space().word_size());
    if (isa == 0 || isa > 15) return false;
    // In an object file, a relocation may make a real pointer of a small number.
    return !image_.space().object().isRelocatableObject() ||
           failure_of([&] { std::ignore = image_.pointer(address); });
  }

  [[nodiscard]] ClassData read_data(std::uint64_t address) const {
    const std::uint64_t word = image_.word_size();
    const std::uint64_t tagged = image_.address_of(image_.pointer(address + 4 * word));
    ClassData result = read_class_data(image_, tagged & ~(word - 1));
    result.is_swift = (tagged & 3) != 0;
    if (result.name.empty()) throw Error("damaged: it has no name");
    return result;
  }

  [[nodiscard]] std::string short_name(std::uint64_t address, const ClassData& data) const {
    if (auto name = demangle_runtime_name(data.name)) return std::move(*name);
    // The name of a class within a function spells out the function's whole type.
    const Atom name = data.is_swift && data.name.starts_with("_Tt") ? swift_.name_of_class(address) : Atom();
    return std::string(name.empty() ? data.name : name);
  }

  /// Private Swift classes in different files of one module may share a name.
  void count_swift_names() {
    for (const std::uint64_t address : addresses_) {
      // A damaged class is reported when it is read.
      std::ignore = failure_of([&] {
        const ClassData data = read_data(address);
        if (data.name.starts_with("_Tt")) ++swift_name_counts_[short_name(address, data)];
      });
    }
  }

  [[nodiscard]] Atom name_of_class(std::uint64_t address, const ClassData& data) {
    if (!data.name.starts_with("_Tt")) return data.name;
    if (swift_name_counts_.empty()) count_swift_names();
    const std::string name = short_name(address, data);
    if (swift_name_counts_[name] <= 1) return name;
    return demangle_runtime_name(data.name, Discriminators::keep).value_or(std::string(data.name));
  }

  void read_superclass(std::uint64_t address, const ClassData& data, Type& type) {
    const Pointer superclass = image_.pointer(address + image_.word_size());
    if (superclass.address && is_stub(*superclass.address)) {
      type.add_doubt({Certainty::unknown, codes::laid_out_at_run_time,
                      "its superclass is a Swift class that exists only at run time", ""});
    } else if (superclass.address) {
      type.as_class.superclass = name_of_class(*superclass.address, read_data(*superclass.address));
    } else if (superclass) {
      if (superclass.symbol.size() > limits::name_bytes)
        throw Error("damaged: its superclass's name is too long");
      type.as_class.superclass = name_of_imported_class(superclass.symbol);
      if (!root_class_size(type.as_class.superclass, target_))
        type.as_class.superclass_file = image_.symbols().library(superclass.library);
    } else if ((data.flags & (ClassData::root | ClassData::has_swift_initializer)) == 0) {
      throw Error("damaged: it has no superclass, and is not a root class");
    }
  }

  Type read_class(std::uint64_t address, const ClassData& data) {
    Type type{.name = name_of_class(address, data),
              .kind = data.is_swift ? Kind::swift_class : Kind::objc_class,
              .provenance = Provenance::binary,
              .image = path_,
              .compiled = {data.instance_start, data.instance_size},
              .fields = ivars_.read(data)};
    if ((data.flags & ClassData::has_swift_initializer) == 0) add_unlisted_data(type, image_.word_size());
    if (type.name != data.name) type.as_class.runtime_name = data.name;
    read_superclass(address, data, type);
    if (data.is_swift && !data.name.starts_with("_Tt"))
      aliases_.emplace(swift_.name_of_class(address), type.name);

    const Field* stray = stray_ivar(type);
    if ((data.flags & ClassData::has_swift_initializer) != 0 || (data.is_swift && stray != nullptr)) {
      type.add_doubt({Certainty::unknown, codes::laid_out_at_run_time,
                      "Swift lays it out at run time, since a stored property or an ancestor has a size that "
                      "its own library may change",
                      ""});
      for (Field& field : type.fields) field.unsized = field.size == 0;
    } else if (data.instance_start > data.instance_size) {
      throw Error("damaged: its ivars start at {}, past its size of {}", data.instance_start,
                  data.instance_size);
    } else if (stray != nullptr) {
      throw Error("damaged: its ivar {} at offset {} lies outside its bytes {} to {}", stray->name,
                  stray->offset, data.instance_start, data.instance_size);
    }
    if (data.is_swift) swift_.add_listed_class(address, type, type.doubts.empty());
    return type;
  }

  const Image& image_;
  IvarReader ivars_;
  SwiftTypes& swift_;
  Atom path_;
  Target target_;
  Report& report_;
  SwiftAliases& aliases_;
  std::vector<std::uint64_t> addresses_;
  std::unordered_map<std::string, unsigned> swift_name_counts_;
  std::size_t damaged_ = 0;
};

}  // namespace

void read_classes(const Image& image, Atom path, Target target, Report& report, SwiftTypes& swift,
                  SwiftAliases& aliases) {
  ClassReader(image, path, target, report, swift, aliases).read_all();
}

}  // namespace ivarfit::binary
