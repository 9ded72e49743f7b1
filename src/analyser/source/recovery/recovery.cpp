#include "source/recovery/recovery.h"

#include "source/recovery/guesser.h"

namespace ivarfit::source {

void Recovery::prepare(Unit& unit) const {
  unit.prelude_text = prelude_.text_for(wanted_, hidden_);
  unit.guesses_text = guesses_.declarations();
}

bool Recovery::correct(const Trace& trace, NameSet wanted) {
  const std::size_t before = wanted_.size();
  wanted_.merge(wanted);
  bool changed = wanted_.size() != before;
  for (const std::string& name : trace.clashes) {
    if (guesses_.withdraw(name) || (prelude_.declares(name) && hidden_.insert(name).second)) changed = true;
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
