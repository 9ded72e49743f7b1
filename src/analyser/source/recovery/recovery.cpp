#include "source/recovery/recovery.h"

#include "source/recovery/guesser.h"
#include "source/text/words.h"

namespace ivarfit::source {

void Recovery::prepare(Unit& unit) const {
  NameSet wanted = wanted_;
  if (!swift_.empty() && is_objc(unit.language)) {
    for (const Word& word : split_words(unit.swift_text.emplace(swift_.text_for(wanted_, hidden_)))) {
      if (word.is_name) wanted.emplace(word.text);
    }
  }
  unit.prelude_text = prelude_.text_for(wanted, hidden_) + unit.forward_classes;
  unit.guesses_text = guesses_.declarations();
}

bool Recovery::correct(const Trace& trace, NameSet wanted) {
  const std::size_t before = wanted_.size();
  wanted_.merge(wanted);
  bool changed = wanted_.size() != before;
  for (const std::string& name : trace.clashes) {
    const bool stands_in = prelude_.declares(name) || swift_.declares(name);
    if (guesses_.withdraw(name) || (stands_in && hidden_.insert(name).second)) changed = true;
  }
  return changed;
}

bool Recovery::learn(const Parse& parse, const std::vector<Container>& containers, bool has_doubts) {
  if (parse.trace.faults.empty()) return false;
  const NewGuesses added = guess_from_errors(parse, containers, guesses_);
  // A macro can change a layout that looked sound.
  return added.macros || (added.types && has_doubts);
}

}  // namespace ivarfit::source
