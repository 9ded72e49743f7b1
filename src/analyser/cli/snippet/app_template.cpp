#include "cli/snippet/app_template.h"

#include <fmt/core.h>

#include <algorithm>

namespace ivarfit::cli::snippet {

std::optional<Kit> kit_of(const Program& program) {
  const auto uses = [&](std::initializer_list<std::string_view> names) {
    return std::ranges::any_of(names, [&](std::string_view name) {
      return program.mentions(name) && !program.has(Role::interface, name);
    });
  };
  if (uses({"UIKit", "UIApplicationMain", "UIResponder", "UIView", "UIViewController", "UIColor"}))
    return Kit::ui;
  if (uses({"Cocoa", "AppKit", "NSApplicationMain", "NSApplicationDelegate", "NSView", "NSViewController",
            "applicationDidFinishLaunching"})) {
    return Kit::app;
  }
  return std::nullopt;
}

std::string_view header_of(Kit kit) { return kit == Kit::ui ? "<UIKit/UIKit.h>" : "<Cocoa/Cocoa.h>"; }

std::string_view template_base(std::string_view class_name, Kit kit) {
  const bool is_ui = kit == Kit::ui;
  if (class_name == "AppDelegate") {
    return is_ui ? "UIResponder <UIApplicationDelegate>" : "NSObject <NSApplicationDelegate>";
  }
  if (class_name == "SceneDelegate" && is_ui) return "UIResponder <UIWindowSceneDelegate>";
  if (!class_name.ends_with("ViewController") || class_name.starts_with("UI") ||
      class_name.starts_with("NS")) {
    return "";
  }
  return is_ui ? "UIViewController" : "NSViewController";
}

std::string template_interface(std::string_view class_name, Kit kit) {
  const bool has_window = kit == Kit::ui && class_name.ends_with("Delegate");
  return fmt::format("@interface {} : {}\n{}@end\n", class_name, template_base(class_name, kit),
                     has_window ? "@property(nonatomic, strong) UIWindow *window;\n" : "");
}

std::string launch_statement(std::string_view delegate, Kit kit) {
  if (kit == Kit::app) return "return NSApplicationMain(argc, (const char **)argv);";
  const std::string name = delegate.empty() ? "nil" : fmt::format("@\"{}\"", delegate);
  return fmt::format("return UIApplicationMain(argc, argv, nil, {});", name);
}

}  // namespace ivarfit::cli::snippet
