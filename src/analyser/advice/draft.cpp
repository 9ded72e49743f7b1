#include "advice/draft.h"

#include <algorithm>

#include "advice/ivar_lists.h"
#include "advice/members.h"
#include "advice/order/order.h"
#include "layout/placement.h"
#include "sizing/slide.h"

namespace ivarfit::advice {
namespace {

using Freedom = Recipe::Freedom;

/// The fields after narrowing and packing, and still in their present order.
class Draft {
 public:
  Draft(const Type& type, const Recipe& recipe, const Family& family)
      : type_(type), recipe_(recipe), family_(family), from_source_(type.compiled.visible_base) {
    fields_.reserve(type.fields.size() + 1);
    std::size_t list = 0;
    for (const Field& field : type.fields) {
      if (&field != &type.fields.front() && !in_one_list(*(&field - 1), field)) ++list;
      if (!is_closing_spacer(type, field))
        add(field, from_source_ && field.origin >= Origin::implementation ? implementation_list : list);
    }
    if (recipe.pack) add_flags();
    pinned_ = count_bases(type);
    if (recipe.keep_visible) {
      const auto in_interface = std::ranges::count(fields_, Origin::interface, &Field::origin);
      pinned_ = from_source_ ? static_cast<std::size_t>(in_interface) : 1;
    }
  }

  std::optional<Suggestion> solve(std::uint64_t worthwhile) const {
    if (pinned_ >= fields_.size() || (recipe_.keep_visible && pinned_ == 0)) return std::nullopt;
    const Order order = smallest_order(puzzle(), worthwhile);
    if (order.size > worthwhile) return std::nullopt;

    Suggestion suggestion{.type = &type_,
                          .advised = type_,
                          .proved_smallest = order.proved_smallest && !recipe_.keep_visible,
                          .proved_fewest_moves = order.proved_fewest_moves};
    if (recipe_.close_slide) suggestion.edits.push_back({Edit::Action::close_slide});
    if (recipe_.narrow) suggestion.edits.push_back({Edit::Action::narrow, originals_where(is_narrowable)});
    if (recipe_.pack) suggestion.edits.push_back({Edit::Action::pack, originals_where(is_packable)});
    arrange(order, suggestion);
    suggestion.reorders_only = recipe_.freedom == Freedom::own_list;
    size_up(suggestion.advised);
    if (*suggestion.advised.resolved.unaligned_size > worthwhile) return std::nullopt;
    return suggestion;
  }

 private:
  static constexpr std::size_t implementation_list = SIZE_MAX;

  struct Source {
    /// Null for the struct of bits.
    const Field* original;
    /// Its ivar list, in layout order. Synthesized ivars would be declared in the last, @implementation's.
    std::size_t list;
    bool loose;
  };

  void add(const Field& original, std::size_t list) {
    if (recipe_.pack && is_packable(original)) return;
    Field& field = fields_.emplace_back(original);
    const bool narrowed = recipe_.narrow && is_narrowable(original);
    if (narrowed) {
      field.size = field.alignment = original.narrowest_size;
      field.natural_alignment = field.stored_alignment = 0;
    }
    sources_.push_back({&original, list, narrowed && original.origin == Origin::synthesized});
  }

  void add_flags() {
    const auto booleans = static_cast<std::uint64_t>(std::ranges::count_if(type_.fields, is_packable));
    const std::size_t slot = fields_.size() - (has_open_end() ? 1 : 0);
    fields_.insert(fields_.begin() + static_cast<std::ptrdiff_t>(slot),
                   {.name = flags_name(type_),
                    .type = fmt::format("struct of {} bits", booleans),
                    .size = (booleans + 7) / 8,
                    .origin = from_source_ ? Origin::synthesized : Origin::member});
    sources_.insert(sources_.begin() + static_cast<std::ptrdiff_t>(slot),
                    {nullptr, from_source_ ? implementation_list : 0, true});
  }

  /// A flexible array must stay last, and so must the `[0]` or `[1]` that older code uses for one.
  [[nodiscard]] bool has_open_end() const {
    if (fields_.empty()) return false;
    const Field& last = fields_.back();
    return last.value == Value::flexible_array || last.type.ends_with("[0]") || last.type.ends_with("[1]");
  }

  [[nodiscard]] bool is_sorted_by_clang(const Field& field) const {
    return from_source_ && field.origin == Origin::synthesized;
  }

  [[nodiscard]] std::uint64_t compiler_start() const {
    if (recipe_.close_slide) return family_.superclass(type_)->compiled.instance_size;
    if (type_.is_class()) return family_.starts(type_).last;
    return type_.fields[count_bases(type_)].offset;
  }

  [[nodiscard]] Puzzle puzzle() const {
    Puzzle puzzle{.target = family_.report().target,
                  .packing = type_.packing,
                  .fields = std::span(fields_).subspan(pinned_),
                  .start = compiler_start(),
                  .inherited = type_.is_class() ? family_.inherited(type_) : compiler_start(),
                  .granule = granule()};
    if (recipe_.keep_visible) puzzle.start = puzzle.inherited = end_of_pinned(puzzle);
    const std::span<const Field> fields = puzzle.fields;
    const auto sorted =
        std::ranges::find_if(fields, [this](const Field& field) { return is_sorted_by_clang(field); });
    const auto declared = static_cast<std::size_t>(sorted - fields.begin());
    std::size_t movable = fields.size() - (has_open_end() ? 1 : 0);
    if (recipe_.freedom == Freedom::none) movable = 0;
    if (recipe_.freedom == Freedom::own_list) movable = std::min(movable, declared);
    if (recipe_.freedom >= Freedom::declare) puzzle.sorted_from = declared;
    for (std::size_t index = 0; index < movable; ++index) {
      const Source& source = sources_[pinned_ + index];
      if (source.loose) puzzle.loose.push_back(index);
      if (index + 1 == movable ||
          (recipe_.freedom != Freedom::any_list && source.list != (&source + 1)->list))
        puzzle.block_ends.push_back(index + 1);
    }
    return puzzle;
  }

  [[nodiscard]] std::uint64_t end_of_pinned(const Puzzle& puzzle) const {
    Placer placer(puzzle.target, puzzle.packing, false, puzzle.start);
    for (Field field : std::span(fields_).first(pinned_)) placer.place(field);
    return placer.end() + sizing::ivar_slide(type_.compiled.instance_start, puzzle.inherited,
                                             largest_slide_alignment(fields_));
  }

  /// A subclass can use any byte that its superclass leaves; a class without one is as large as its last
  /// word.
  [[nodiscard]] std::uint64_t granule() const {
    if (type_.is_class()) return family_.subclasses(type_).empty() ? family_.report().target.word_size() : 1;
    if (!recipe_.narrow || pinned_ != 0) return type_.as_value.alignment;
    Placer placer(family_.report().target, type_.packing);
    for (Field field : fields_) placer.place(field);
    return placer.alignment();
  }

  [[nodiscard]] std::vector<const Field*> originals_where(bool (*test)(const Field&)) const {
    std::vector<const Field*> originals;
    for (const Field& field : type_.fields) {
      if (test(field)) originals.push_back(&field);
    }
    return originals;
  }

  /// The list of each field in the new order. One that moves stays in its own wherever its neighbours allow.
  [[nodiscard]] std::vector<std::size_t> lists_in(const Order& order) const {
    std::vector<std::size_t> lists(order.indexes.size());
    std::size_t limit = implementation_list;
    for (std::size_t slot = lists.size(); slot-- > 0;) {
      const std::size_t index = order.indexes[slot];
      lists[slot] = std::min(limit, sources_[pinned_ + index].list);
      if (!order.moved[index]) limit = lists[slot];
    }
    for (std::size_t slot = 1; slot < lists.size(); ++slot)
      lists[slot] = std::max(lists[slot], lists[slot - 1]);
    return lists;
  }

  /// A field of the list as it is today, which tells its origin and its file.
  [[nodiscard]] Field example_of(std::size_t list) const {
    if (list == implementation_list) return {.origin = Origin::implementation, .location = {type_.image}};
    const auto source = std::ranges::find(sources_, list, &Source::list);
    return source->original != nullptr ? *source->original : Field{};
  }

  /// Returns what the author has to do to put it there.
  Edit::Action move_to_list(Field& field, const Source& source, std::size_t list) const {
    const bool is_new = is_sorted_by_clang(field) || source.loose;
    if (from_source_ && (is_new || list != source.list)) {
      const Field example = example_of(list);
      field.origin = example.origin;
      field.location = example.location;
    }
    return is_new ? Edit::Action::declare : Edit::Action::move;
  }

  void arrange(const Order& order, Suggestion& suggestion) const {
    const std::vector<std::size_t> lists = lists_in(order);
    std::vector<Field>& fields = suggestion.advised.fields;
    fields.assign(fields_.begin(), fields_.begin() + static_cast<std::ptrdiff_t>(pinned_));
    if (recipe_.keep_visible && from_source_) close_list(fields);
    bool follows_move = false;
    for (std::size_t slot = 0; slot < lists.size(); ++slot) {
      const std::size_t index = order.indexes[slot];
      const Source& source = sources_[pinned_ + index];
      const bool opens_list =
          slot == 0 ? !recipe_.keep_visible || from_source_ : lists[slot] != lists[slot - 1];
      if (opens_list && slot != 0) close_list(fields);
      Field field = fields_[pinned_ + index];
      if (order.moved[index]) {
        const Edit::Action action = move_to_list(field, source, lists[slot]);
        if (opens_list || !follows_move || suggestion.edits.back().action != action) {
          suggestion.edits.push_back({action,
                                      {},
                                      from_source_ ? field.origin : Origin::member,
                                      opens_list ? std::nullopt : std::optional(fields.back().name)});
        }
        suggestion.edits.back().fields.push_back(source.original);
      }
      follows_move = order.moved[index];
      fields.push_back(std::move(field));
    }
    close_list(fields);
  }

  static void close_list(std::vector<Field>& fields) {
    if (takes_closing_spacer(fields.back()))
      fields.push_back(
          {.size = 1, .bits = Bits{}, .origin = fields.back().origin, .location = fields.back().location});
  }

  /// From a binary, the compiler's start may be any of several: the worst counts.
  void size_up(Type& advised) const {
    const Target target = family_.report().target;
    if (!type_.is_class()) {
      lay_out_members(advised, count_bases(type_), compiler_start(), target);
      advised.resolved.unaligned_size = advised.compiled.instance_size;
      return;
    }
    const std::uint64_t inherited = family_.inherited(type_);
    const StartRange starts =
        recipe_.close_slide ? StartRange{compiler_start(), compiler_start()} : family_.starts(type_);
    const std::uint64_t worst = worst_size(advised, target, starts, inherited);
    std::uint64_t start = starts.first;
    while (start < starts.last && worst_size(advised, target, {start, start}, inherited) != worst) ++start;
    advised.compiled.visible_base = start;
    lay_out(advised, target);
    if (!from_source_) advised.compiled.visible_base.reset();
    advised.resolved.slide = worst - advised.compiled.instance_size;
    advised.resolved.unaligned_size = worst;
  }

  const Type& type_;
  const Recipe& recipe_;
  const Family& family_;
  /// It is a class whose ivars say where they were declared.
  bool from_source_;
  std::vector<Field> fields_;
  std::vector<Source> sources_;
  /// How many of the first fields stay as they are.
  std::size_t pinned_ = 0;
};

}  // namespace

std::optional<Suggestion> follow_recipe(const Type& type, const Recipe& recipe, std::uint64_t worthwhile,
                                        const Family& family) {
  if (!has_a_chance(type, recipe, worthwhile, family)) return std::nullopt;
  std::optional<Suggestion> suggestion = Draft(type, recipe, family).solve(worthwhile);
  if (!suggestion || suggestion->edits.empty() || !can_be_reordered(type, family.report().target))
    return std::nullopt;
  suggestion->forecast = family.forecast(type, suggestion->advised, recipe.close_slide);
  Resolved& resolved = suggestion->advised.resolved;
  if (!type.resolved.unaligned_size) {
    resolved.bytes_over_base -=
        std::min(resolved.bytes_over_base, family.size(type) - *resolved.unaligned_size);
    resolved.unaligned_size.reset();
    resolved.slide = 0;
  }
  return suggestion;
}

}  // namespace ivarfit::advice
