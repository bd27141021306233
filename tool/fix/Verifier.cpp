#include "tool/fix/Verifier.h"
#include "matchers/base/Archive.h"
#include "tool/apply/FileWriter.h"
#include "tool/fix/ScratchCompile.h"
#include "tool/support/Console.h"
#include "tool/support/Escape.h"
#include "tool/support/HeldSignals.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/ThreadPool.h"

using namespace llvm;

namespace cudatidy {

std::vector<std::optional<std::string>>
Verifier::compileAll(ArrayRef<const AnalysedUnit *> Units) const {
  std::vector<std::optional<std::string>> Complaints(Units.size());
  ProgressLine Line("Compiling", Units.size());
  std::mutex LineLock;
  DefaultThreadPool Pool(hardware_concurrency(Jobs));
  for (size_t Index = 0; Index < Units.size(); ++Index)
    Pool.async([&, Index] {
      if (HeldSignals::anyIsWaiting()) {
        Complaints[Index] = "interrupted";
        return;
      }
      const Unit &Source = Units[Index]->source();
      if (Error Failure = compileInScratch(Source.Command))
        Complaints[Index] = toString(std::move(Failure));
      const std::scoped_lock Guard(LineLock);
      Line.advance(Source.File);
    });
  Pool.wait();
  return Complaints;
}

static StringRef firstError(StringRef Output) {
  for (const StringRef Line : split(Output, '\n'))
    if (Line.contains("error"))
      return Line.trim();
  return Output.trim().split('\n').first;
}

/// The files of the project that Unit reads and that a fix has changed.
static std::vector<Symbol> editedFiles(const AnalysedUnit &Unit,
                                       const EditedFiles &Files) {
  std::vector<Symbol> Edited;
  for (const FileRead &Read : Unit.Analysis.Files)
    if (const auto File = Files.find(Read.Path);
        File != Files.end() && File->second.Original)
      Edited.push_back(Read.Path);
  return Edited;
}

/// The file that Complaint names, or else all of Edited.
static std::vector<Symbol> blame(std::vector<Symbol> Edited,
                                 StringRef Complaint) {
  const StringRef Named = sys::path::filename(Complaint.take_until(
      [](char Byte) { return Byte == '(' || Byte == ':'; }));
  auto IsNamed = [&](Symbol File) {
    return sys::path::filename(File.str()) == Named;
  };
  if (any_of(Edited, IsNamed))
    erase_if(Edited, std::not_fn(IsNamed));
  return Edited;
}

Expected<FrozenFiles> Verifier::saveAndVerify(const FixedProject &Result) {
  const HeldSignals Held;
  if (Error Failure = saveFiles(Result.Files))
    return Failure;
  auto ContentsOf = [](const AnalysedUnit &Unit) {
    return archive(Unit.Analysis.Files, "");
  };
  std::vector<const AnalysedUnit *> Readers;
  for (const AnalysedUnit &Unit : Result.Fixed.Units)
    if (!editedFiles(Unit, Result.Files).empty() &&
        Passed[&Unit.source()] != ContentsOf(Unit))
      Readers.push_back(&Unit);

  std::vector<const AnalysedUnit *> Failed;
  std::vector<std::string> Complaints;
  for (const auto [Unit, Complaint] : zip_equal(Readers, compileAll(Readers))) {
    if (!Complaint) {
      Passed[&Unit->source()] = ContentsOf(*Unit);
      continue;
    }
    Failed.push_back(Unit);
    Complaints.push_back(firstError(*Complaint).str());
  }
  if (Failed.empty())
    return FrozenFiles();
  if (Error Failure = restoreFiles(Result.Files))
    return Failure;

  if (HeldSignals::anyIsWaiting())
    return createStringError("interrupted, so the fixes were taken back");

  FrozenFiles Blamed;
  for (const auto [Unit, Complaint, WithoutFixes] :
       zip_equal(Failed, Complaints, compileAll(Failed))) {
    const StringRef Name = relativeTo(Result.Fixed.Root, Unit->source().File);
    const StringRef Cause = WithoutFixes
                                ? " cannot be verified, since it does not "
                                  "compile as it is: "
                                : " does not compile with the fixes: ";
    const std::string Reason =
        (Name + Cause + firstError(WithoutFixes.value_or(Complaint))).str();
    printWarning("rolled back: " + Reason);
    for (const Symbol File :
         blame(editedFiles(*Unit, Result.Files),
               WithoutFixes ? StringRef() : StringRef(Complaint)))
      Blamed.try_emplace(File, Reason);
  }
  return Blamed;
}

} // namespace cudatidy
