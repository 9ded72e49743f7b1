#include <fmt/core.h>
#include <gtest/gtest.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <random>

#include "analyser/source/reading.h"
#include "source/reader.h"

// The stand-ins for the C++ library against libc++ itself, compiled for Apple's targets.
namespace ivarfit::test {
namespace {

constexpr std::string_view library_headers =
    "algorithm coroutine limits memory_resource source_location "
    "any array atomic bitset chrono complex condition_variable cstdint deque filesystem forward_list fstream "
    "functional future list map memory mutex optional queue random regex set shared_mutex span sstream stack "
    "string string_view system_error thread tuple typeindex unordered_map unordered_set valarray variant "
    "vector";

/// A user's own function objects and allocators: empty, final, and with state of several shapes.
constexpr std::string_view policies = R"(
#define CALLABLE template <class... T> unsigned long operator()(const T&...) const;
#define ALLOCATES typedef T value_type; T* allocate(std::size_t); void deallocate(T*, std::size_t);
struct Empty { CALLABLE };
struct Final final { CALLABLE };
struct Flag { bool on; CALLABLE };
struct Seeded { unsigned seed; CALLABLE };
struct Padded { Padded(); void* context; char tag; CALLABLE };
struct alignas(16) Wide { char bytes[3]; CALLABLE };
struct Keyed { int id; };
template <> struct std::hash<Keyed> { short seed; CALLABLE };
template <class T> struct Plain { ALLOCATES };
template <class T> struct Tagged { char tag; ALLOCATES };
template <class T> struct Arena { void* arena; int id; ALLOCATES };
enum class Small : char {};
)";

// In a pattern, V is any value, N a number, K a key, F a function object and A an allocator template.
// The values of one pattern are all the same.
constexpr std::string_view containers = R"(
    vector<V> | vector<V, A<V>> | vector<bool> | vector<bool, A<bool>> | list<V> | list<V, A<V>> |
    forward_list<V> | forward_list<V, A<V>> | deque<V> | deque<V, A<V>> | set<K> | set<K, F> |
    multiset<K, F, A<K>> | map<K, V> | map<K, V, F> | multimap<K, V, F, A<std::pair<const K, V>>> |
    unordered_set<K> | unordered_set<K, F, F> | unordered_multiset<K, F, F, A<K>> | unordered_map<K, V> |
    unordered_map<K, V, F> | unordered_map<K, V, F, F> |
    unordered_multimap<K, V, F, F, A<std::pair<const K, V>>> | string | wstring | u16string | u32string |
    string_view | basic_string<char, std::char_traits<char>, A<char>> | array<V, 3> | pmr::vector<V> |
    pmr::string | pmr::map<K, V> | pmr::unordered_map<K, V>)";
constexpr std::string_view holders = R"(
    array<V, 0> | pair<V, N> | pair<F, V> | tuple<> | tuple<F, V, N> | tuple<N, F, F> | optional<V> |
    variant<V, N> | variant<std::monostate, F, N> | unique_ptr<V> | unique_ptr<V[]> | unique_ptr<V, F> |
    unique_ptr<V, F&> | unique_ptr<V, void (*)(void*)> | shared_ptr<V> | weak_ptr<V> | function<void(V)> |
    queue<V> | stack<V> | stack<V, std::vector<V>> | queue<V, std::list<V>> | priority_queue<K> |
    priority_queue<K, std::deque<K>, F> | atomic<N> | atomic<F> | span<V> | span<V, 2> |
    reference_wrapper<V> | initializer_list<V> | future<V> | promise<V> | shared_future<V> |
    conditional_t<std::is_pointer_v<N>, V, N> | decay_t<const V&> | less<K> | hash<int> | allocator<V> |
    default_delete<V> | chrono::duration<int> | chrono::duration<double, std::milli> |
    packaged_task<V()> | atomic_ref<N> | tuple_element_t<1, std::tuple<N, V>> |
    array<V, 2>::reverse_iterator | unordered_set<K>::local_iterator | shared_ptr<V>::element_type |
    pair<N, V>::second_type | array<char, std::max(sizeof(V), sizeof(N))>)";
constexpr std::string_view plain_types = R"(
    any | monostate | bitset<0> | bitset<9> | bitset<65> | complex<float> | complex<double> |
    valarray<int> | mutex | recursive_mutex | thread | thread::id | once_flag | atomic_flag |
    atomic_bool | atomic_size_t | atomic_uint64_t | atomic_short | unique_lock<std::mutex> |
    lock_guard<std::mutex> | shared_lock<std::shared_mutex> | exception_ptr | error_code |
    error_condition | type_index | locale | exception | bad_alloc | runtime_error | out_of_range |
    range_error | system_error | enable_shared_from_this<Keyed> | mt19937 | mt19937_64 | minstd_rand |
    default_random_engine | uniform_int_distribution<> | uniform_real_distribution<float> |
    normal_distribution<float> | bernoulli_distribution | regex | ostringstream | istringstream |
    stringstream | ofstream | ifstream | fstream | stringbuf | filesystem::path | chrono::seconds |
    chrono::minutes | chrono::days | chrono::steady_clock::time_point | chrono::system_clock::time_point |
    aligned_storage_t<3> | aligned_storage_t<20> | aligned_storage<12, 4>::type | byte | streamsize |
    streamoff | errc | underlying_type_t<Small> | make_unsigned_t<short> | scoped_lock<std::mutex> |
    scoped_lock<std::mutex, std::mutex> | vector<bool>::reference | ios::openmode | coroutine_handle<> |
    source_location | bitset<std::numeric_limits<short>::digits> |
    array<char, std::numeric_limits<unsigned char>::max()>)";
/// glibc's condition variable is larger than Apple's where pointers have 32 bits.
constexpr std::string_view waiting_types = R"(
    condition_variable | condition_variable_any | timed_mutex | recursive_timed_mutex | shared_mutex |
    shared_timed_mutex)";

std::vector<llvm::StringRef> choices_in(llvm::StringRef list) {
  std::vector<llvm::StringRef> choices;
  for (const llvm::StringRef part : llvm::split(list, '|')) choices.push_back(part.trim());
  return choices;
}

class RandomUses {
 public:
  explicit RandomUses(std::uint32_t seed) : random_(seed) {}

  std::string type_from(llvm::StringRef pattern, unsigned depth = 0) {
    const bool nests = depth == 0 && pattern.contains('V') && random_() % 3 == 0;
    const std::string value =
        nests ? type_from(pick("vector<V>|string|pair<V, N>|optional<V>|tuple<F, V, N>|"
                               "unique_ptr<V, F>|set<K, F>|array<V, 3>|function<void(V)>"),
                          1)
              : pick("char|int|double|long double|void*|Empty|Padded|Wide|Small").str();
    const llvm::StringRef key = pick("int|Keyed|std::string");
    std::string text = "std::";
    for (const char letter : pattern) {
      switch (letter) {
        case 'V': text += value; break;
        case 'K': text += key; break;
        case 'N': text += pick("bool|short|float|long long|char*"); break;
        case 'F': text += pick("Empty|Final|Flag|Seeded|Wide"); break;
        case 'A': text += pick("Plain|Tagged|Arena|std::allocator"); break;
        default: text += letter;
      }
    }
    return text;
  }

  llvm::StringRef pick(llvm::StringRef list) {
    const std::vector<llvm::StringRef> choices = choices_in(list);
    return choices[random_() % choices.size()];
  }

 private:
  std::mt19937 random_;
};

/// Each pattern once, with random arguments, and a nested type of each container.
std::vector<std::string> random_library_types(std::uint32_t seed, Target target) {
  RandomUses uses(seed);
  std::vector<std::string> types;
  for (const llvm::StringRef pattern : choices_in(containers)) {
    types.push_back(uses.type_from(pattern));
    const bool goes_back = !pattern.starts_with("forward") && !pattern.contains("unordered") &&
                           !pattern.starts_with("array") && !pattern.contains("<bool");
    types.push_back(fmt::format("{}::{}", types.back(), uses.pick("iterator|const_iterator").str()));
    types.push_back(fmt::format(
        "{}::{}", types[types.size() - 2],
        uses.pick(goes_back ? "reverse_iterator|value_type|size_type" : "value_type|size_type").str()));
  }
  for (const llvm::StringRef pattern : choices_in(holders)) types.push_back(uses.type_from(pattern));
  for (const llvm::StringRef name : choices_in(plain_types)) types.push_back("std::" + name.str());
  if (target.word_size() == 8) {
    for (const llvm::StringRef name : choices_in(waiting_types)) types.push_back("std::" + name.str());
  }
  return types;
}

/// Records that show a type's size and alignment, its tail padding, and whether it makes its holder trivial.
std::string probes_of(const std::vector<std::string>& types) {
  std::string text(policies);
  text +=
      "template <class T> using Base = std::conditional_t<std::is_class_v<T> && !std::is_final_v<T>, T, "
      "Empty>;\n";
  for (std::size_t index = 0; index < types.size(); ++index) {
    text += fmt::format(
        "typedef {1} T{0};\n"
        "struct Holds{0} {{ char first; T{0} value; char last; }};\n"
        "struct Extends{0} : Holds{0} {{ char last; }};\n"
        "struct Derives{0} : Base<T{0}> {{ char last; }};\n",
        index, types[index]);
  }
  return text;
}

class Library : public testing::TestWithParam<std::string_view> {};

TEST_P(Library, StandInsAgreeWithLibcxx) {
  const Target target = TargetRequest{parse_arch(GetParam())}.with_defaults();
  const std::uint32_t seed = testing::UnitTest::GetInstance()->random_seed() * GTEST_FLAG_GET(shuffle) +
                             static_cast<std::uint32_t>(target.arch);
  const std::vector<std::string> types = random_library_types(seed, target);
  const std::string probes = probes_of(types);
  const Report report =
      source::Reader(target, {.language = Language::cxx}, {}, {}).read_snippet(probes).report;

  std::string checked;
  for (const llvm::StringRef header : llvm::split(library_headers, ' '))
    checked += fmt::format("#include <{}>\n", header.str());
  checked += probes;
  std::size_t exact = 0;
  for (const Type& probe : report.types) {
    const llvm::StringRef name(probe.name.data(), probe.name.size());
    std::size_t index = 0;
    if (!llvm::to_integer(name.drop_while(llvm::isAlpha), index)) continue;
    EXPECT_NE(probe.certainty(), Certainty::unknown) << types[index] << ": " << probe.doubts.front().reason;
    if (probe.certainty() != Certainty::exact) continue;
    ++exact;
    checked += fmt::format(
        "static_assert(sizeof({0}) == {1} && alignof({0}) == {2} && __builtin_offsetof({0}, last) == {3}, "
        "\"{4}\");\n",
        probe.name, probe.compiled.instance_size, probe.as_value.alignment,
        std::ranges::find(probe.fields, "last", &Field::name)->offset, types[index]);
  }
  EXPECT_GT(exact * 100, types.size() * 3 * 95);

  // Apple's ABI, with glibc's headers in place of its C library.
  const Outcome outcome = run({llvm_tool("clang"),
                               "-target",
                               target.triple(),
                               "-std=gnu++20",
                               "-fsyntax-only",
                               "-w",
                               "-ferror-limit=0",
                               "-fno-caret-diagnostics",
                               "-U__APPLE__",
                               "-U__MACH__",
                               "-U__nonnull",
                               "-D__linux__",
                               "-D_GNU_SOURCE",
                               "-nostdlibinc",
                               "-isystem",
                               std::string(IVARFIT_SOURCE_DIR) + "/build/libcxx",
                               "-isystem",
                               std::string(IVARFIT_SOURCE_DIR) + "/tests/cases/libcxx",
                               "-isystem",
                               "/usr/aarch64-linux-gnu/include",
                               "-x",
                               "c++",
                               "-"},
                              checked);
  EXPECT_EQ(outcome.status, 0) << outcome.err;
}

INSTANTIATE_TEST_SUITE_P(Targets, Library, testing::Values("arm64", "x86_64", "arm64_32"),
                         [](const auto& row) { return std::string(row.param); });

TEST(LibraryUse, IsExactOnlyAsFarAsItIsTested) {
  const std::string allocates = "typedef T value_type; T* allocate(size_t);";
  const std::vector<std::pair<std::string, std::string>> cases{
      {"exact 48", "struct A : std::unordered_map<int, int> { int hits; };"},
      {"exact 48",
       "struct Seeded { unsigned seed; }; struct A { std::unordered_map<int, int, Seeded> slots; };"},
      {"exact 16", "struct A { std::vector<bool>::iterator at; };"},
      {"exact 32", "struct A { std::map<far::Key, far::Value> map; std::map<far::Key, int>::iterator at; };"},
      {"unknown null", "struct A { std::map<int, Far>::mapped_type value; };"},
      {"unknown null",
       "typedef far::Away Bad[N]; using Map = std::map<int, Bad>; struct A { Map::mapped_type value; };"},
      {"unknown null", "struct A { std::set<int, FarOrder> set; };"},
      {"unknown null", "struct A { std::conditional_t<std::is_pointer_v<Far>, char, long> value; };"},
      {"unknown null", "struct A { std::conditional_t<std::is_pointer<Far>::value, char, long> value; };"},
      {"unknown null", "struct A { std::latch latch; };"},
      {"unknown null",
       "struct Close { typedef int pointer; }; struct A { std::unique_ptr<int, Close>::pointer file; };"},
      {"assumed 24", "struct Glyph { int parts[8]; }; struct A { std::basic_string<Glyph> text; };"},
      {"assumed 8", "struct Close { typedef int pointer; }; struct A { std::unique_ptr<int, Close> file; };"},
      {"assumed 24", "template <class T> struct Tiny { typedef short size_type; " + allocates +
                         "}; struct A { std::list<int, Tiny<int>> list; };"},
      {"assumed 32", "template <class T> struct Inline { T spare[2]; " + allocates +
                         "}; struct A { std::list<int, Inline<int>> list; };"},
      {"assumed 1", "struct A : std::less<int>, std::greater<int> {};"},
      {"assumed 1", "struct A { std::tuple<std::less<int>, std::greater<int>> both; };"},
      {"assumed 16", "struct Base { std::atomic<long> count; char a, b[3]; }; struct A : Base {};"},
      {"exact 16", "struct Base { std::atomic<long> count{0}; char a; }; struct A : Base { char b; };"}};
  for (const auto& [expected, text] : cases)
    EXPECT_EQ(verdict_of(types_of({{"A.cpp", text}}).named("A")), expected) << text;
}

}  // namespace
}  // namespace ivarfit::test
