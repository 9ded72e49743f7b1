#include "checkout.h"

namespace ivarfit::test {
namespace {

TEST(Package, FindsEachTargetsFiles) {
  const Checkout checkout({{"Package.swift", R"swift(// swift-tools-version:5.9
    import PackageDescription
    let core = "Core" /* a /* nested */ comment */
    let package = Package(
      name: "Kit", platforms: [.iOS(.v15), .macOS("10.15.4")],
      products: [.library(name: "Everything", targets: [core])],
      targets: [
        .target(name: core, exclude: ["Old"], swiftSettings: [.define("FAST", .when(configuration: .release))]),
        .target(name: "\(core)-UI", dependencies: [.target(name: core), .product(name: "Nuke", package: "Nuke")],
                path: "UI", sources: ["Views"]),
        .testTarget(name: "CoreTests", dependencies: ["Everything"]),
      ],
      cxxLanguageStandard: .gnucxx14))swift"},
                           {"Sources/Core/A.swift", ""},
                           {"Sources/Core/Old/B.swift", ""},
                           {"Tests/CoreTests/T.swift", ""},
                           {"UI/Demo/D.m", ""},
                           {"UI/Views/V.m", ""}});
  EXPECT_EQ(checkout.targets(), "A.swift=Core T.swift=CoreTests V.m=Core-UI");
  const project::FileBuild view = checkout.build("UI/Views/V.m");
  EXPECT_EQ(view.module, "Core_UI");
  EXPECT_THAT(view.dependencies, ElementsAre("Core", "Nuke"));
  EXPECT_EQ(view.c_family.cxx_standard, "gnu++14");
  EXPECT_EQ(view.c_family.deployment_target.getAsString(), "15");
  EXPECT_EQ(checkout.build("UI/Views/V.m", {}, {.platform = Platform::macos})
                .c_family.deployment_target.getAsString(),
            "10.15.4");
  EXPECT_THAT(checkout.build("Tests/CoreTests/T.swift").dependencies, ElementsAre("Core"));
  EXPECT_THAT(checkout.build("Sources/Core/A.swift").swift.conditions,
              ElementsAre("SWIFT_PACKAGE", "Xcode", "FAST"));
  EXPECT_THAT(checkout.build("Sources/Core/A.swift", {"Debug"}).swift.conditions,
              ElementsAre("SWIFT_PACKAGE", "Xcode", "DEBUG"));
}

TEST(Package, LeavesInDoubtWhatIsComputed) {
  struct Case {
    const char* before;
    const char* settings;
    const char* after;
    const char* macros;
  };
  for (const auto& [before, settings, after, macros] : std::vector<Case>{
           {"", R"([.define("A"), .define("B", to: "a b"), .unsafeFlags(["-DC"])])", "", "A B=a b C"},
           {"", R"([.define("A", .when(platforms: [.macOS])), .define("B", .when(platforms: [.iOS]))])", "",
            "B"},
           {R"(let common: [CSetting] = [.define("A")])", "common\n + [.define(\"B\")]", "", "A B"},
           {"", R"([.define("A", to: version())])", "", "?A"},
           {"", R"([.define("A", .when(traits: ["T"]))])", "", "?A"},
           {"", R"([.define("A", onPhones)])", "", "?A"},
           {"", R"(isCI ? [.define("A")] : [])", "", "?A"},
           {"", "[.define(name())]", "", "..."},
           {R"(var all: [CSetting] = []; if isCI { all.append(.define("A")) })", "all", "", "?A"},
           {"#if os(Linux)\nlet all = [.define(\"A\")]\n#else\nlet all = [.define(\"B\")]\n#endif", "all", "",
            "?A ?B"},
           {R"(func own() -> CSetting { .define("A") })", "[own()]", "", "?A"},
           {"", "[]", R"(for each in package.targets { each.cSettings = [.define("A")] })", "?A"},
           {"", "[]", R"(for each in package.targets { each.cSettings = [.unsafeFlags(flags)] })", "..."},
       }) {
    const Checkout checkout(
        {{"Package.swift",
          fmt::format(
              "{}\nlet package = Package(name: \"K\", targets: [.target(name: \"K\", cSettings: {})])\n{}",
              before, settings, after)},
         {"Sources/K/A.m", ""}});
    EXPECT_EQ(macros_of(checkout.build("Sources/K/A.m")), macros) << before << settings << after;
  }
}

TEST(Podspec, LeavesInDoubtWhatIsComputed) {
  for (const auto& [body, macros] : std::vector<std::pair<std::string, std::string>>{
           {"s.compiler_flags = '-DA', \"-DB\"", "A B"},
           {"s.compiler_flags = %w[-DA -DB].join(' ') # -DC", "A B"},
           {"v = '1'\ns.compiler_flags = '-DA=' + v +\n \" -DB=#{v}#{s.name}\"", "A=1 B=1Kit"},
           {"s.ios.compiler_flags = '-DA'; s.osx.compiler_flags = '-DB'", "A"},
           {"s.pod_target_xcconfig = { 'GCC_PREPROCESSOR_DEFINITIONS' => '$(inherited) A', OTHER_CFLAGS: "
            "'-DB' }",
            "A B"},
           {"s.description = <<-TEXT\n it's the end\n TEXT\n=begin\ns.compiler_flags = '-DA'\n=end", ""},
           {"s.version = File.read('V')[/'(.*)/, 1]\ns.compiler_flags = \"-DV=#{s.version}\"", "?V"},
           {"s.compiler_flags = '-DA ' + `./flags`", "A ..."},
           {"s.compiler_flags = '-DA' if ENV['CI']", "..."},
           {"s.compiler_flags = ENV['CI'] ? '-DA' : '-DB' + ' -DC'", "..."},
           {"if ENV['CI'] then s.compiler_flags = '-DA' else s.compiler_flags = '-DB' end", "..."},
           {"f = '-DA'\nf = '-DB' unless ENV['CI']\ns.compiler_flags = f", "..."},
           {"f = '-DA'\nif ENV['CI']\n f << ' -DB'\nend\ns.compiler_flags = f", "A ..."},
           {"f = ['-DA']\nf.delete('-DA')\ns.compiler_flags = f", "..."},
           {"f = '-DA'\n[1].each { |n| f += ' -DB' }\ns.compiler_flags = f", "..."},
           {"s.xcconfig = {}\ns.xcconfig['OTHER_CFLAGS'] = '-DA'", "..."},
           {"s.xcconfig = {}.merge(more)", "..."},
           {"install_dependencies(s)", "..."},
           {"install_dependencies s, :all", "..."},
           {"s.subspec('A') { |a| a.xcconfig = { 'OTHER_CFLAGS' => '-DA' } }", "A"},
           {"s.default_subspec = :none\ns.subspec 'A' do |a|\n a.xcconfig = { 'OTHER_CFLAGS' => '-DA' }\nend",
            "?A"},
       }) {
    const Checkout checkout(
        {{"Kit.podspec",
          fmt::format("Pod::Spec.new do |s|\ns.name = 'Kit'\ns.source_files = '*.m'\n{}\nend\n", body)},
         {"A.m", ""}});
    EXPECT_EQ(macros_of(checkout.build("A.m")), macros) << body;
  }
}

TEST(Podspec, RubyAndJsonAgree) {
  for (const auto& [name, text] : std::map<std::string, std::string>{{"My-Kit.podspec", R"(
    Pod::Spec.new do |s|
      s.name = 'My-Kit'
      s.platform = :ios, '13.0'
      s.default_subspecs = 'Core'
      s.subspec 'Core' do |core|
        core.source_files = 'Code/**/*.{h,m}'
        core.exclude_files = 'Code/Extra', '**/*Mac.[hm]'
        core.dependency 'Other/Part', '~> 1.0'
      end
      s.subspec 'Extra' do |extra|
        extra.source_files = 'Code/Extra/*'
        extra.requires_arc = false
        extra.xcconfig = { 'GCC_PREPROCESSOR_DEFINITIONS' => 'EXTRA=1' }
      end
      s.test_spec { |tests| tests.source_files = 'Tests' }
    end)"},
                                                                     {"My-Kit.podspec.json", R"({
      "name": "My-Kit", "platforms": {"ios": "13.0"}, "default_subspecs": "Core",
      "subspecs": [
        {"name": "Core", "source_files": "Code/**/*.{h,m}", "exclude_files": ["Code/Extra", "**/*Mac.[hm]"],
         "dependencies": {"Other/Part": ["~> 1.0"]}},
        {"name": "Extra", "source_files": "Code/Extra/*", "requires_arc": false,
         "xcconfig": {"GCC_PREPROCESSOR_DEFINITIONS": "EXTRA=1"}}],
      "testspecs": [{"name": "Tests", "source_files": "Tests"}]})"}}) {
    SCOPED_TRACE(name);
    const Checkout checkout({{name, text},
                             {"Code/A.m", ""},
                             {"Code/B/C/D.m", ""},
                             {"Code/Extra/E.m", ""},
                             {"Code/ViewMac.m", ""},
                             {"Code/X.c", ""},
                             {"Tests/T.m", ""}});
    EXPECT_EQ(checkout.targets(), "A.m=My-Kit D.m=My-Kit E.m=My-Kit T.m=My-Kit-Unit-Tests");
    const project::FileBuild core = checkout.build("Code/A.m");
    EXPECT_EQ(core.module, "My_Kit");
    EXPECT_THAT(core.dependencies, ElementsAre("Other"));
    EXPECT_EQ(core.c_family.deployment_target.getAsString(), "13.0");
    EXPECT_EQ(macros_of(core), "?EXTRA");
    EXPECT_EQ(macros_of(checkout.build("Code/Extra/E.m")), "EXTRA=1");
    EXPECT_EQ(checkout.build("Code/Extra/E.m").c_family.arc, false);
    EXPECT_TRUE(checkout.build("Tests/T.m").is_test);
  }
}

TEST(Manifest, OneThatCannotBeFollowedGivesANote) {
  std::string doubling = "let a0 = \"x\"\n";
  for (int level = 1; level <= 40; ++level)
    doubling += fmt::format("let a{0} = a{1} + a{1}\n", level, level - 1);
  std::string braces;
  for (int level = 0; level < 40; ++level) braces += "{a,b}";
  for (const auto& [name, text, reason] : std::vector<std::array<std::string, 3>>{
           {"Package.swift", "let package = Package(name: \"K\", targets: names.map(make))",
            "no plainly named target"},
           {"Package.swift", "\nlet name = \"K", "the string on line 2 is not closed"},
           {"Package.swift", doubling, "expands to more than 64 MiB"},
           {"Package.swift", std::string(100000, '['), "nests more than 100 deep"},
           {"Package.swift", std::string(3 << 20, ' '), "limited to 2 MiB"},
           {"K.podspec", "Pod::Spec.new do |s|\n s.source_files = Dir['*']\nend",
            "its source files are computed"},
           {"K.podspec", "Pod::Spec.new do |s|", "it ends where 'end' should come"},
           {"K.podspec", "Pod::Spec.new { |s| s.source_files = '" + braces + "' }", "expands to more than"},
           {"K.podspec.json", "{\"name\": }", "it is not JSON"},
           {"K.podspec.json", std::string(100000, '['), "nests more than"},
       }) {
    const project::BuildMap builds = Checkout({{name, text}, {"A.m", ""}}).map();
    ASSERT_EQ(builds.notes.size(), 1) << reason;
    EXPECT_THAT(builds.notes.front().text, HasSubstr(reason));
  }
}

}  // namespace
}  // namespace ivarfit::test
