#include "tool/run/Scheduler.h"
#include <poll.h>

namespace cudatidy {

using Verdict = Reply::Verdict;

void Scheduler::add(std::vector<QueuedUnit> More) {
  const size_t FirstUnit = Units.size();
  llvm::move(More, std::back_inserter(Units));
  planStages(Units, FirstUnit, Given.MinSharing, Stages);
  for (size_t Index = States.size(); Index != Stages.size(); ++Index)
    if (!Stages[Index].Parent)
      Startable.insert(Index);
  States.resize(Stages.size());
  startFreeWorkers();
}

void Scheduler::startFreeWorkers() {
  while (!Startable.empty() && Workers.size() < Given.Workers)
    start(Startable.extract(Startable.begin()).value());
}

void Scheduler::finish() {
  for (; !Workers.empty(); startFreeWorkers()) {
    Running Finished = awaitAny();
    if (Stages[Finished.Index].isSnapshot())
      settleSnapshot(std::move(Finished));
    else
      settleUnit(Finished);
  }
}

Job Scheduler::jobOf(size_t Index) const {
  const Stage &Next = Stages[Index];
  const QueuedUnit &Member = Units[Next.Member];
  const Prefix &Start = Member.Start;
  Job Work = Given.JobFor(Member.Id);
  if (const Reply *Asked = States[Index].Retry.get()) {
    Work.Mode = Asked->Mode;
    Work.Earlier = Asked->Saved;
    Work.EarlierEvidence = Asked->Evidence;
  }
  if (!Next.isSnapshot()) {
    Work.Enclosures = Start.Enclosures;
    return Work;
  }
  Work.Source.clear();
  Work.HeavyBytes = Member.HeavyBytes;
  if (Member.From && !Next.Parent)
    Work.From = *Member.From;
  else if (Next.Depth != 0 && Next.Depth <= Member.StoredSteps)
    Work.PreambleName = Given.Stored.nameOf(identityOf(Next), Work.Settings);
  for (size_t Step = Next.Parent ? Stages[*Next.Parent].Depth
                                 : Work.From.Record.Steps.size();
       Step != Next.Depth; ++Step)
    Work.Directives.push_back(Start.Steps[Step].Directive);
  return Work;
}

void Scheduler::start(size_t Index) {
  const Stage &Next = Stages[Index];
  std::shared_ptr<Snapshot> Parent;
  if (Next.Parent) {
    StageState &Above = States[*Next.Parent];
    Parent = --Above.Unstarted == 0 ? std::move(Above.Made) : Above.Made;
  }
  if (Next.isSnapshot() && Given.Shelf)
    if (auto Kept = Given.Shelf->find(identityOf(Next), Given.View))
      return open(Index, std::move(Kept));
  Workers.push_back(
      {Index, startWorker(Parent ? Parent->Requests : Given.Origin.channel(),
                          jobOf(Index))});
}

Scheduler::Running Scheduler::awaitAny() {
  std::vector<pollfd> Watched;
  Watched.reserve(Workers.size() + 1);
  for (const Running &Busy : Workers)
    Watched.push_back({Busy.Worker.descriptor(), POLLIN});
  Watched.push_back({Given.Meanwhile.Descriptor, POLLIN});
  for (;; poll(Watched.data(), Watched.size(), -1)) {
    if (Watched.back().revents != 0)
      Given.Meanwhile.Attend();
    for (size_t Place = 0; Place != Workers.size(); ++Place)
      if (Watched[Place].revents != 0 || !Workers[Place].Worker.isOpen()) {
        Running Finished = std::move(Workers[Place]);
        Workers.erase(Workers.begin() + Place);
        return Finished;
      }
  }
}

void Scheduler::open(size_t Index, std::shared_ptr<Snapshot> Made) {
  const std::vector<size_t> &Children = Stages[Index].Children;
  States[Index].Made = std::move(Made);
  States[Index].Unstarted = Children.size();
  Startable.insert(Children.begin(), Children.end());
}

/// Has each unit at or below the stage parsed from its start.
void Scheduler::parseApart(size_t Index) {
  for (const size_t Child : Stages[Index].Children)
    parseApart(Child);
  if (!Stages[Index].isSnapshot()) {
    Stages[Index].Parent.reset();
    Startable.insert(Index);
  }
}

void Scheduler::settleSnapshot(Running Finished) {
  Reply Answer = awaitReply(Finished.Worker);
  if (Answer.Said != Verdict::Paused)
    return parseApart(Finished.Index);
  auto Made = std::make_shared<Snapshot>();
  Made->Requests = std::move(Finished.Worker);
  Made->Identity = identityOf(Stages[Finished.Index]);
  Made->Evidence = std::move(Answer.Evidence);
  if (Given.Shelf)
    Given.Shelf->keep(Made);
  open(Finished.Index, std::move(Made));
}

void Scheduler::settleUnit(const Running &Finished) {
  Reply Answer = awaitReply(Finished.Worker);
  const Stage &Done = Stages[Finished.Index];
  if (Answer.Said == Verdict::Retry)
    States[Finished.Index].Retry = std::make_unique<Reply>(Answer);
  // A shortcut must never be the cause of a failure, not even of a crash.
  if (Answer.Said == Verdict::Retry || Answer.Said == Verdict::CannotShare ||
      (Answer.Said == Verdict::Crashed &&
       (Given.Origin.revive() || Done.Parent)))
    return parseApart(Finished.Index);
  Given.OnOutcome(Units[Done.Member].Id, std::move(Answer.Saved));
}

} // namespace cudatidy
