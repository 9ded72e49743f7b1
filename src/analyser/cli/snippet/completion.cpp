#include "cli/snippet/completion.h"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/raw_ostream.h>

#include <algorithm>
#include <set>

#include "cli/snippet/app_template.h"
#include "cli/snippet/entry.h"

namespace ivarfit::cli::snippet {
namespace {

constexpr std::string_view supplied_line = "\n#line 1 \"<supplied by ivarfit>\"\n";

/// Gives a file's pieces, in order, each with its own line and column wherever it is put.
class Locator {
 public:
  explicit Locator(const File& file) : text_(file.text) {
    llvm::raw_string_ostream(name_).write_escaped(file.name);
  }

  std::string located(const Piece& piece) {
    const std::string_view whole = source::text_of(piece.words);
    const auto start = static_cast<std::size_t>(whole.data() - text_.data());
    for (; counted_ < start; ++counted_) {
      if (text_[counted_] != '\n') continue;
      ++line_;
      line_start_ = counted_ + 1;
    }
    const std::size_t column = std::min<std::size_t>(start - line_start_, 1000);
    return fmt::format("\n#line {} \"{}\"\n{:{}}{}\n", line_, name_, "", column, whole);
  }

 private:
  std::string_view text_;
  std::string name_;
  std::size_t counted_ = 0;
  std::size_t line_ = 1;
  std::size_t line_start_ = 0;
};

/// A file's pieces, by where they must stand.
struct Sorted {
  std::string file_scope;
  std::string properties;
  std::string methods;
  std::string statements;
  bool has_statements = false;
};

/// "Person" for "Person+Extra.h" in its quotes.
std::string class_in_header_name(std::string_view quoted) {
  const std::string stem = std::filesystem::path(quoted.substr(1)).stem().string();
  return stem.substr(0, stem.find('+'));
}

std::string header_of_module(const std::string& name) {
  if (name == "ObjectiveC") return "objc/runtime.h";
  return name == "Darwin" ? "malloc/malloc.h" : fmt::format("{0}/{0}.h", name);
}

class Completer {
 public:
  explicit Completer(const Program& program)
      : program_(program), named_kit_(kit_of(program)), kit_(named_kit_.value_or(Kit::ui)) {
    result_.has_entry = program.has(Role::function, "main");
    result_.is_app = named_kit_.has_value();
    has_main_ = result_.has_entry;
  }

  Completion finish() && {
    std::vector<std::string> bodies;
    for (const File& file : program_.sources()) bodies.push_back(body_of(file));
    if (!result_.has_entry && !bodies.empty())
      bodies.back() += main_for_definitions(program_.sources().back());
    for (const File& file : program_.sources()) {
      result_.texts.push_back(std::string(supplied_line) + imports_for(file) + bodies[result_.texts.size()]);
    }
    if (result_.is_app)
      say("supplied stand-ins for a few classes of {}", kit_ == Kit::ui ? "UIKit" : "AppKit");
    return std::move(result_);
  }

 private:
  template <typename... Arguments>
  void say(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    std::string change = fmt::format(format, std::forward<Arguments>(arguments)...);
    if (std::ranges::count(result_.changes, change) == 0) result_.changes.push_back(std::move(change));
  }

  std::string imports_for(const File& file) {
    std::string text;
    std::vector<std::string_view> added;
    const auto import = [&](std::string_view header, bool is_needed) {
      if (!is_needed) return;
      text += fmt::format("#import {}\n", header);
      if (!program_.has(Role::import, header) && !from_modules_.contains(std::string(header)))
        added.push_back(header);
    };
    const bool is_objective_c = !file.name.ends_with(".c") && !file.name.ends_with(".cpp");
    const bool needs_kit = result_.is_app && is_objective_c;
    import(header_of(kit_), needs_kit);
    import("<Foundation/Foundation.h>", !needs_kit && (!has_main_ || file.mentions("NS* CG* CF* printf")));
    import("<objc/runtime.h>",
           file.mentions("class_* object_* objc_* ivar_* method_* property_* protocol_*"));
    import("<objc/message.h>", file.mentions("objc_msgSend*"));
    import("<malloc/malloc.h>", file.mentions("malloc_*"));
    if (!added.empty()) say("supplied #import {}", fmt::join(added, ", "));
    return text;
  }

  bool is_template_class(std::string_view name) const {
    return !template_base(name, kit_).empty() && !program_.has(Role::interface, name);
  }

  bool is_missing_header(const Piece& piece, const File& file) const {
    return piece.role == Role::import && piece.name.starts_with('"') &&
           program_.find_header(file, piece.name).empty();
  }

  /// Loose methods may be any class's. They are taken for a controller's only if nothing else could run them.
  bool needs_controller(const File& file) const {
    if (has_main_) return file.has(Role::method, "viewDidLoad");
    const auto is_statement = [](const Piece& piece) { return piece.role == Role::statement; };
    return file.has(Role::method, "viewDidLoad") || statements_use_self(file) ||
           (file.has(Role::method) && std::ranges::none_of(file.pieces, is_statement));
  }

  std::set<std::string> template_classes_in(const File& file) const {
    std::set<std::string> names;
    for (const Piece& piece : file.pieces) {
      if (piece.role == Role::implementation || piece.role == Role::extension) names.insert(piece.name);
      if (is_missing_header(piece, file)) names.insert(class_in_header_name(piece.name));
    }
    if (file.mentions("AppDelegate")) names.insert("AppDelegate");
    if (needs_controller(file)) names.insert("ViewController");
    std::erase_if(names, [this](const std::string& name) { return !is_template_class(name); });
    return names;
  }

  /// A header that is not there may go if what it declared is at hand, or cannot matter.
  bool may_leave_out(const Piece& import, const File& file) {
    const std::string name = class_in_header_name(import.name);
    if (is_template_class(name)) return true;
    const bool is_unused_class =
        !name.empty() && llvm::isUpper(name.front()) && !file.mentions(name) && !file.has(Role::conditional);
    if (!file.has(Role::interface, name) && !is_unused_class) return false;
    say("left out #import {}, which is not there", import.name);
    return true;
  }

  /// What stands at file scope for the piece.
  std::string at_file_scope(const Piece& piece, const File& file, const std::string& text) {
    if (is_missing_header(piece, file) && may_leave_out(piece, file)) return "";
    if (piece.role == Role::interface && piece.name == "NSObject" &&
        !program_.has(Role::implementation, "NSObject")) {
      say("left out the quoted @interface of NSObject");
      return "";
    }
    if (piece.role == Role::module) {
      const std::string header = header_of_module(piece.name);
      from_modules_.insert("<" + header + ">");
      say("supplied #import <{}> for @import {}", header, piece.name);
      return fmt::format("{}#import <{}>\n", supplied_line, header);
    }
    // A Mac's file names ignore case.
    if (piece.role == Role::import && llvm::StringRef(piece.name).starts_with_insensitive("<objc/") &&
        !piece.name.starts_with("<objc/")) {
      say("supplied #import <objc/{} for {}", piece.name.substr(6), piece.name);
      return fmt::format("{}#import <objc/{}\n", supplied_line, piece.name.substr(6));
    }
    if (piece.missing_end.empty()) return text;
    say("supplied the {} after {}", piece.missing_end, piece.name);
    return fmt::format("{}{}\n", text, piece.missing_end);
  }

  Sorted sort_pieces(const File& file) {
    Sorted sorted;
    Locator locator(file);
    const bool has_controller = needs_controller(file);
    std::set<std::string> locals;
    std::string closing_braces;
    int open_conditionals = 0;
    for (const Piece& piece : file.pieces) {
      const std::string text = locator.located(piece);
      if (piece.role == Role::conditional) {
        open_conditionals +=
            static_cast<int>(piece.name.starts_with("if")) - static_cast<int>(piece.name == "endif");
        for (std::string* part :
             {&sorted.file_scope, &sorted.properties, &sorted.methods, &sorted.statements}) {
          *part += text;
        }
      } else if (!has_main_ && runs_in_order(piece, file)) {
        // A post's second experiment often declares the first one's variables again.
        if (piece.role == Role::variable && open_conditionals == 0 && !locals.insert(piece.name).second) {
          sorted.statements += "{";
          closing_braces += "}";
          locals = {piece.name};
        }
        sorted.statements += text;
        sorted.has_statements |= piece.role == Role::statement || piece.mentions("=");
      } else if (has_controller && piece.role == Role::method) {
        sorted.methods += text;
      } else if (has_controller && piece.role == Role::property) {
        sorted.properties += text;
      } else if (!has_controller || piece.role != Role::stray_end) {
        sorted.file_scope += at_file_scope(piece, file, text);
      }
    }
    sorted.statements += closing_braces;
    return sorted;
  }

  std::string controller_around(const Sorted& sorted, const File& file) {
    if (file.has(Role::method)) say("supplied an @implementation of ViewController around the methods");
    // Beside a -viewDidLoad, the rest can only be globals.
    if (file.has(Role::method, "viewDidLoad")) return sorted.statements + controller_class(sorted, "");
    std::string body = sorted.statements;
    if (sorted.has_statements) {
      say("supplied ViewController's -viewDidLoad around the statements");
    } else {
      for (const std::string& name : uncalled(Role::method, file, program_)) {
        say("supplied a -viewDidLoad that sends {}", name);
        body += fmt::format("[self {}];\n", name);
      }
    }
    return controller_class(sorted,
                            fmt::format("{0}- (void)viewDidLoad {{\n{1}{0}}}\n", supplied_line, body));
  }

  std::string controller_class(const Sorted& sorted, std::string_view first_method) {
    implemented_.insert("ViewController");
    has_controller_ = true;
    return fmt::format(
        "{0}@interface ViewController ()\n{1}{0}@end\n@implementation ViewController\n{2}{3}{0}@end\n",
        supplied_line, sorted.properties, sorted.methods, first_method);
  }

  std::string empty_implementations(const File& file, const std::set<std::string>& template_classes) {
    std::string text;
    const auto implement = [&](const std::string& name) {
      if (name == "NSObject" || program_.has(Role::implementation, name) || !implemented_.insert(name).second)
        return false;
      text += fmt::format("@implementation {}\n@end\n", name);
      return true;
    };
    std::ranges::for_each(template_classes, implement);
    for (const Piece& piece : file.pieces) {
      if (piece.role == Role::interface && implement(piece.name)) {
        say("supplied an empty @implementation of {}", piece.name);
      }
    }
    return fmt::format("{}#pragma clang diagnostic ignored \"-Wincomplete-implementation\"\n{}",
                       supplied_line, text);
  }

  std::string main_around(std::string_view body) {
    result_.has_entry = true;
    return fmt::format(
        "{0}int main(int argc, char *argv[]) {{\n#ifdef __OBJC__\n@autoreleasepool\n#endif\n{{{1}{0}}}}}\n",
        supplied_line, body);
  }

  std::string body_of(const File& file) {
    std::string text;
    const std::set<std::string> template_classes = template_classes_in(file);
    for (const std::string& name : template_classes) {
      result_.is_app = true;
      say("supplied the app template's class {} : {}", name, template_base(name, kit_));
      text += template_interface(name, kit_);
    }
    const Sorted sorted = sort_pieces(file);
    text += sorted.file_scope;
    if (needs_controller(file)) {
      text += controller_around(sorted, file);
    } else if (sorted.has_statements) {
      say("supplied a main() around the statements");
      text += main_around(sorted.statements);
    } else {
      text += sorted.statements;
    }
    return text + empty_implementations(file, template_classes);
  }

  /// Empty if nothing that the program defines would run.
  std::string main_for_definitions(const File& file) {
    const std::string delegate =
        class_implementing(program_, {"didFinishLaunchingWithOptions", "applicationDidFinishLaunching"});
    if (has_controller_ || !delegate.empty() ||
        !class_implementing(program_, {"viewDidLoad", "touchesBegan"}).empty()) {
      result_.is_app = true;
      say("supplied a main() that launches the app");
      return main_around(launch_statement(delegate, kit_));
    }
    if (const std::vector<std::string> functions = uncalled(Role::function, file, program_);
        !functions.empty()) {
      say("supplied a main() that calls {}", fmt::join(functions, ", "));
      return main_around(fmt::format("{}();", fmt::join(functions, "();")));
    }
    if (class_implementing(program_, {"load"}).empty()) return "";
    say("supplied an empty main(), so that +load runs");
    return main_around("");
  }

  const Program& program_;
  std::optional<Kit> named_kit_;
  Kit kit_;
  bool has_main_ = false;
  bool has_controller_ = false;
  std::set<std::string> implemented_;
  std::set<std::string> from_modules_;
  Completion result_;
};

}  // namespace

Completion complete(const Program& program) { return Completer(program).finish(); }

}  // namespace ivarfit::cli::snippet
