class Ivarfit < Formula
  desc "Shows what each type in an Apple app costs in memory"
  license "MIT"
  # This repository is its own tap, so the source is the clone that holds this file.
  head "file://#{File.expand_path("..", __dir__)}", using: :git, branch: "main"

  # All of these are linked in, so the command needs none of them afterwards.
  depends_on "cli11" => :build
  depends_on "cmake" => :build
  depends_on "fmt" => :build
  depends_on "libarchive" => :build
  depends_on "llvm@19" => :build
  depends_on "ninja" => :build
  depends_on "xz" => :build
  depends_on "zstd" => :build
  depends_on :macos

  def install
    llvm = Formula["llvm@19"].opt_bin
    system "cmake", "-S", ".", "-B", "build", "-G", "Ninja", "-DCMAKE_UNITY_BUILD=ON",
           "-DCMAKE_C_COMPILER=#{llvm}/clang", "-DCMAKE_CXX_COMPILER=#{llvm}/clang++",
           "-DLLVM_CONFIG=#{llvm}/llvm-config", "-DCMAKE_PREFIX_PATH=#{HOMEBREW_PREFIX}", *std_cmake_args
    system "cmake", "--build", "build"
    system "cmake", "--install", "build"
    bash_completion.install share/"bash-completion/completions/ivarfit"
  end

  test do
    (testpath/"a.c").write "struct Padded { char a; long b; char c; };\n"
    report = JSON.parse(shell_output("#{bin}/ivarfit list a.c --format json"))
    assert_equal 24, report["types"].first["size"]
  end
end
