// The graphs of one unit, and the calls between them.

#ifndef CUDA_TIDY_MATCHERS_SUMMARY_UNITFLOW_H
#define CUDA_TIDY_MATCHERS_SUMMARY_UNITFLOW_H

#include "matchers/base/Sharing.h"
#include "matchers/summary/Graph.h"

namespace cudatidy {

struct Callee {
  Dispatch How = Dispatch::Direct;
  /// Its index among the unit's definitions, if it has one.
  std::optional<unsigned> Local;
  /// Otherwise its link name or, for a pointer, its signature.
  Symbol Key;

  void fields(auto &Visit) { Visit(How, Local, Key); }
};

/// A function's graph while it is being made.
struct FunctionSummary {
  FlowGraph Graph;
  /// By Node::Link.
  std::vector<Callee> Callees;

  bool IsInstantiation = false;

  /// Makes Call, a node of this graph, lead to Called.
  void link(Node &Call, const Callee &Called) {
    Call.How = Called.How;
    Call.Link = Callees.size();
    Callees.push_back(Called);
  }
};

/// A finished FunctionSummary. Its callees stand apart so that the graph says
/// nothing of the unit, and all units that include a header can share it.
struct Definition {
  Shared<FlowGraph> Graph;
  std::vector<Callee> Callees;

  void fields(auto &Visit) { Visit(Graph, Callees); }
};

/// A way to reach a function other than by calling its name.
struct Reference {
  enum Purpose : uint8_t {
    /// Through a pointer of the signature Via.
    Indirect,
    /// Through the virtual function Via.
    Overrides,
    /// Through the functions Via, which run callbacks.
    Registered,
    /// From code that cannot be seen, perhaps on another thread.
    Foreign,
    HostCallback,
    ExitHandler,
    /// From a smart pointer's destructor.
    Deleter,
    /// When the static object at Loc is destroyed.
    StaticObject,
  };

  Purpose Why = Indirect;
  Callee Target;
  Symbol Via;
  Location Loc;

  /// For a StaticObject: the functions that make it.
  std::vector<Callee> Makers;

  void fields(auto &Visit) { Visit(Why, Target, Via, Loc, Makers); }
};

struct Export {
  Symbol LinkName;
  /// Among the unit's definitions.
  unsigned Local = 0;

  void fields(auto &Visit) { Visit(LinkName, Local); }
};

/// What a unit, or the whole project, stores in a pointer that is a member or a
/// global. Null does not count.
struct Origin {
  /// As the Name of a Field or a Global.
  Symbol Holder;
  /// Unknown if not all comes from one space, and nothing if there is no store.
  std::optional<Space> In;
  /// The first allocation.
  Symbol By;
  Location Loc;
  /// Whether more is done with it than to release it or to have a verdict
  /// written there.
  bool IsRead = false;
  /// Whether only this unit can name it.
  bool IsConfined = false;
  bool IsPrivate = false;

  void add(const Origin &Other) {
    if (!In)
      std::tie(In, By, Loc) = std::tie(Other.In, Other.By, Other.Loc);
    else if (Other.In && In != Other.In)
      In = Space::Unknown;
    IsRead |= Other.IsRead;
  }
  void fields(auto &Visit) {
    Visit(Holder, In, By, Loc, IsRead, IsConfined, IsPrivate);
  }
};

struct UnitFlow {
  Symbol MainFile;
  std::vector<Definition> Definitions;
  std::vector<Export> Exports;
  std::vector<Reference> References;
  std::vector<Origin> Origins;

  void fields(auto &Visit) {
    Visit(MainFile, Definitions, Exports, References, Origins);
  }
};

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_SUMMARY_UNITFLOW_H
