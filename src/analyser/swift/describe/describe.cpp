#include "swift/describe/describe.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringSet.h>

#include <utility>

#include "support/error.h"
#include "support/wording.h"
#include "swift/describe/instances.h"
#include "swift/layout/limits.h"
#include "swift/types/spelling.h"
#include "swift/types/type_text.h"

namespace ivarfit::swift {
namespace {

constexpr std::string_view root_class = "Swift._SwiftObject";

bool is_laid_out(const Declaration& declaration) {
  return declaration.kind != DeclKind::protocol && declaration.kind != DeclKind::alias &&
         !is_imported(declaration.name) && (declaration.listed || is_reference(declaration.kind));
}

bool is_run_time_doubt(const Doubt& doubt) { return doubt.code == codes::laid_out_at_run_time; }

/// The ivar list has the compiler's offsets and sizes, and Swift's own metadata has the rest.
void complete_ivars(Type& compiled, const Type& described) {
  llvm::DenseMap<const char*, const Field*> by_name;
  for (const Field& field : described.fields) by_name[field.name.data()] = &field;
  for (Field& ivar : compiled.fields) {
    const Field* field = by_name.lookup(ivar.name.data());
    if (field == nullptr) continue;
    ivar.type = field->type;
    ivar.swift = field->swift;
    if (field->unsized || field->size != ivar.size) {
      ivar.swift.wrapped_size.reset();
      continue;
    }
    ivar.shape = field->shape;
    ivar.value = field->value;
  }
}

class Describer {
 public:
  Describer(Universe& universe, Report& report)
      : universe_(universe), engine_(universe, report.target), report_(report) {
    for (const auto [index, type] : llvm::enumerate(report.types)) {
      const Atom runtime_name = type.as_class.runtime_name.empty() ? type.name : type.as_class.runtime_name;
      if (type.kind == Kind::swift_class)
        compiled_.try_emplace({type.image.data(), runtime_name.data()}, index);
    }
  }

  void add_declarations() {
    report_.types.reserve(report_.types.size() + universe_.declarations().size());
    for (const Declaration& declaration : universe_.declarations()) {
      if (!is_laid_out(declaration)) continue;
      Type type = describe(engine_.resolver().generic_instance(declaration));
      if (Type* compiled = compiled_class(declaration)) {
        complete(*compiled, std::move(type));
      } else {
        report_.types.push_back(std::move(type));
      }
    }
  }

  void add_requested(const std::string& text) {
    const Declaration* generic = find_declared(llvm::StringRef(text).split('<').first.trim());
    if (generic == nullptr || generic->parameters.empty()) return;
    TypeRef requested = nullptr;
    const auto failure = failure_of([&] {
      requested =
          read_type_text(text, universe_.types(), [&](std::string_view name, std::vector<TypeRef> arguments) {
            return look_up(name, std::move(arguments));
          });
    });
    if (failure) throw Error("--type '{}': {}", text, *failure);
    Type type = describe_any(requested);
    type.swift.requested_as = text;
    report_.types.push_back(std::move(type));
  }

  Type describe_any(TypeRef type) {
    type = engine_.resolver().canonical(type);
    const Instance instance = engine_.resolver().instance_of(type);
    const Declaration* declaration = instance.declaration;
    const bool has_members =
        declaration != nullptr && (is_input(*declaration) || wrapped_by_optional(type) != nullptr);
    if (!has_members || declaration->kind == DeclKind::protocol || is_imported(type->name))
      return describe_structural(type, engine_);
    Type result = describe(instance);
    result.listed = true;
    if (instance.arguments.empty()) return result;
    result.name = result.swift.name =
        is_input(*declaration) ? name_with_arguments(instance) : spelling_of(type);
    if (wrapped_by_optional(type) != nullptr) {
      result.as_value.cases.front().name = "some";
      result.as_value.cases.back().name = "none";
    }
    return result;
  }

  /// A generic class's instances may be superclasses. They are kept for that alone.
  void add_superclass_instances() {
    while (!wanted_.empty()) {
      const Instance instance = std::move(wanted_.back());
      wanted_.pop_back();
      Type type = describe(instance);
      type.name = type.swift.name = name_with_arguments(instance);
      type.as_class.runtime_name = {};
      type.listed = false;
      report_.types.push_back(std::move(type));
    }
  }

 private:
  static bool is_input(const Declaration& declaration) {
    return declaration.from_source || !declaration.image.empty();
  }

  Type* compiled_class(const Declaration& declaration) {
    const auto found = compiled_.find({declaration.image.data(), declaration.runtime_name.data()});
    return found != compiled_.end() && !declaration.runtime_name.empty() ? &report_.types[found->second]
                                                                         : nullptr;
  }

  Type describe(const Instance& instance) {
    Type type = describe_instance(instance, engine_);
    if (type.is_class()) name_superclass(type, instance);
    return type;
  }

  void name_superclass(Type& type, const Instance& instance) {
    Resolver& resolver = engine_.resolver();
    Atom& name = type.as_class.superclass;
    name = root_class;
    if (instance.declaration->superclass == nullptr) return;
    const TypeRef superclass =
        resolver.canonical(resolver.substitute(instance.declaration->superclass, instance));
    const Instance parent = resolver.instance_of(superclass);
    const Declaration* declaration = parent.declaration;
    name = superclass->node == Node::nominal ? Atom(display_name(superclass->name))
                                             : Atom(spelling_of(superclass));
    if (declaration == nullptr || is_imported(declaration->name) || !is_input(*declaration)) return;
    type.as_class.superclass_file = declaration->from_source ? declaration->location.file : Atom();
    if (!parent.arguments.empty() && depends_on_arguments(*declaration) &&
        superclass->height < limits::nesting) {
      name = name_with_arguments(parent);
      if (instance_names_.insert(name).second) wanted_.push_back(parent);
    } else if (const Type* compiled = compiled_class(*declaration)) {
      name = compiled->name;
    } else if (!declaration->objc_name.empty()) {
      name = declaration->objc_name;
    }
  }

  bool depends_on_arguments(const Declaration& declaration) {
    const auto [entry, is_new] = dependent_.try_emplace(&declaration);
    if (is_new)
      entry->second =
          !engine_.anatomy_of(engine_.resolver().generic_instance(declaration)).whole.depends_on.empty();
    return entry->second;
  }

  static void complete(Type& compiled, Type described) {
    compiled.swift = std::move(described.swift);
    if (std::erase_if(compiled.doubts, is_run_time_doubt) == 0) {
      complete_ivars(compiled, described);
      return;
    }
    compiled.compiled = described.compiled;
    compiled.fields = std::move(described.fields);
    compiled.as_class.superclass = described.as_class.superclass;
    for (Doubt& doubt : described.doubts) compiled.add_doubt(std::move(doubt));
  }

  /// By its full name, or the end of it. A listed type wins.
  [[nodiscard]] const Declaration* find_declared(llvm::StringRef name) const {
    const Declaration* found = nullptr;
    for (const Declaration& declaration : universe_.declarations()) {
      llvm::StringRef start = declaration.name;
      if (!start.consume_back(name) || !(start.empty() || start.ends_with("."))) continue;
      const auto rank = [](const Declaration& each) {
        return std::pair(!each.listed, llvm::count(each.name, '.'));
      };
      if (found == nullptr || rank(declaration) < rank(*found)) found = &declaration;
    }
    return found;
  }

  TypeRef look_up(std::string_view name, std::vector<TypeRef> arguments) {
    const Declaration* declared = find_declared(name);
    const Declaration* system = engine_.resolver().system().find_written(name);
    // From outside, a nested type does not hide the system's.
    const bool hidden = declared != nullptr && system != nullptr && without_module(declared->name) != name;
    const Declaration* found = declared == nullptr || hidden ? system : declared;
    if (found == nullptr) throw Error("neither the inputs nor the system declare {}", name);
    if (arguments.size() != found->parameters.size()) {
      throw Error("{} takes {} in all, not {}", name, count_of(found->parameters.size(), "generic argument"),
                  arguments.size());
    }
    return universe_.type_of(*found, std::move(arguments));
  }

  Universe& universe_;
  Engine engine_;
  Report& report_;
  /// The classes that Objective-C metadata gave, by the addresses of their image's and runtime name's atoms.
  llvm::DenseMap<std::pair<const char*, const char*>, std::size_t> compiled_;
  llvm::DenseMap<const Declaration*, bool> dependent_;
  llvm::StringSet<> instance_names_;
  std::vector<Instance> wanted_;
};

}  // namespace

void add_swift_types(Universe& universe, Report& report, std::span<const std::string> instances) {
  if (universe.declarations().empty()) return;
  Describer describer(universe, report);
  describer.add_declarations();
  for (const std::string& text : instances) {
    if (text.find('<') != std::string::npos && text.find('*') == std::string::npos)
      describer.add_requested(text);
  }
  describer.add_superclass_instances();
}

Type describe_type(Universe& universe, TypeRef type, Target target) {
  Report report{.target = target};
  return Describer(universe, report).describe_any(type);
}

}  // namespace ivarfit::swift
