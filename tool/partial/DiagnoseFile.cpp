#include "tool/partial/DiagnoseFile.h"
#include "tool/config/Diagnose.h"
#include "tool/project/Project.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cudatidy {

static std::vector<std::string> allSources(const FileContext &Context) {
  if (!Context.Owner)
    return {Context.File};
  std::vector<std::string> Sources;
  for (const Unit &Source :
       concat<const Unit>(Context.Owner->Units, Context.Owner->LeftOut))
    Sources.push_back(Source.File);
  sort(Sources);
  Sources.erase(llvm::unique(Sources), Sources.end());
  return Sources;
}

Expected<std::vector<Diagnostic>> diagnoseFile(ArrayRef<UnitResult> Units,
                                               const FileContext &Context,
                                               SettingsFinder &Finder) {
  const std::vector<std::string> Sources = allSources(Context);
  const bool IsOnlySource = Context.Owner && !Context.Owner->Database.empty() &&
                            Sources == std::vector{Context.File};
  const StringRef Top = Context.Owner ? StringRef(Context.Owner->Root)
                                      : sys::path::parent_path(Context.File);
  const StringRef Checkout = checkoutHolding(Top);
  Finder.enterProject((Checkout.empty() ? Top : Checkout).str(),
                      {Context.File});
  DiagnoseOptions Options;
  Options.Others = Context.Others.Results;
  Options.WholeProject = IsOnlySource || Context.Others.WholeProject;
  Options.CanCreateHeader = Options.OffersSingleFixes =
      bool(Context.ReadHeader);
  std::unique_ptr<MemoryBuffer> Saved;
  const auto ReadSaved = [&](Symbol Path) {
    Saved =
        expectedToOptional(errorOrToExpected(MemoryBuffer::getFile(Path.str())))
            .value_or(nullptr);
    return Saved ? Saved->getBuffer() : StringRef();
  };
  Options.ReadHeader = Context.ReadHeader ? Context.ReadHeader : ReadSaved;
  Expected<std::vector<Diagnostic>> Diagnostics =
      diagnoseProject(Units, Options, Finder, Sources);
  if (Diagnostics)
    erase_if(*Diagnostics, std::mem_fn(&Diagnostic::IsBelowLevel));
  if (Diagnostics && Context.IsIncomplete)
    for (Diagnostic &Item : *Diagnostics)
      if (Item.Remedy)
        withholdFix(Item, "the file could not be fully analysed");
  return Diagnostics;
}

} // namespace cudatidy
