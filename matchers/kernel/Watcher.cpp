#include "matchers/kernel/Watcher.h"
#include "matchers/kernel/running/BlockRun.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace cudatidy::kernel {

Sighting &Watcher::report(SiteRef At, llvm::StringRef Subject,
                          const Dependencies &On, std::string Message) {
  Sighting &New = Seen.emplace_back(
      Sighting{.At = At, .Kernel = Launch.Kernel, .On = inputsIn(On)});
  New.Found = {.Loc = At.Site->Loc,
               .Message = std::move(Message),
               .Function = Code[At.In].Name.str().str(),
               .Subject = Subject.str()};
  if (Block) {
    New.On |= inputsIn(Block->guards().On);
    New.Statements = Block->statements();
  }
  New.MustBeTrusted = New.On;
  return New;
}

std::string Watcher::describeInputs(const Dependencies &On) const {
  constexpr size_t Shown = 3;
  llvm::SmallVector<std::string, Shown> Values;
  for (const auto [Parameter, Argument] :
       llvm::zip(kernel().Locals, Launch.Arguments))
    if (Values.size() != Shown && !Parameter.Name.empty() &&
        Argument.is(Datum::Integer) && (Argument.On & On).any())
      Values.push_back(llvm::formatv("{0} = {1}", Parameter.Name.str(),
                                     Argument.any().Bits));
  return Values.empty() ? "" : "with " + llvm::join(Values, ", ") + ", ";
}

std::string Watcher::describeThread(unsigned Lane) const {
  return "thread " + Launch.Block.describe(Launch.Block.indexOf(Lane));
}

std::string Watcher::describeThreadOfGrid(unsigned Lane) const {
  return describeThread(Lane) + " of block " +
         Launch.Grid.describe(Block->index());
}

Note Watcher::launchNote() const {
  return {Launch.At.Site ? Launch.At.Site->Loc : kernel().Loc,
          llvm::formatv(
              "'{0}' is launched here, with a grid of {1} and blocks of {2}",
              kernel().Name.str(), Launch.Grid.describe(),
              Launch.Block.describe()),
          Note::StepBefore};
}

} // namespace cudatidy::kernel
