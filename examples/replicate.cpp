// A server and a replica. Only bytes pass between them, so any transport can stand where the calls
// do.

#include <iostream>

#include <berm/berm.hpp>

namespace {

using Message = std::vector<std::byte>;

/// Both sides start from the same settings, or from copies of one file.
berm::World new_world() {
  return berm::World::create({.recipe = berm::preset("hills"), .seed = 7}).value();
}

/// Gives the bytes that travelled.
std::size_t repair(berm::World& replica, const berm::World& server) {
  const berm::Snapshot truth = server.snapshot();  // The server may go on editing meanwhile.
  std::size_t bytes = 0;
  berm::Repair search(replica.snapshot());
  while (!search.done()) {
    const Message question = search.question();
    const Message answer = berm::Repair::answer(truth, question).value();
    search.take(answer).value();
    bytes += question.size() + answer.size();
  }
  replica.apply_patch(search.patch().value()).value();
  return bytes;
}

/// A patch is the quick way. A replica that is too far behind for one, or that has drifted, is
/// repaired.
bool catch_up(berm::World& replica, const berm::World& server, const char* what) {
  const berm::Result<Message> patch = server.patch_since(replica.source_sequence().value_or(0));
  if (patch && replica.apply_patch(*patch)) {
    std::cout << what << ": a patch of " << patch->size() << " bytes\n";
  } else {
    std::cout << what << ": a repair of " << repair(replica, server) << " bytes\n";
  }
  return replica.hash() == server.hash();
}

}  // namespace

int main() {
  berm::World server = new_world();
  berm::World replica = new_world();
  bool same = true;

  server.apply(berm::Corridor{.name = "line", .points = {{0, 0, 110}, {900, 120, 125}}}).value();
  same &= catch_up(replica, server, "A railway");

  server.begin_stroke("dig").value();
  for (int step = 0; step < 50; ++step)
    server.apply(berm::Raise{{.path = {{100.0 + step, 60}}, .radius = 12}, -0.1}).value();
  server.end_stroke().value();
  same &= catch_up(replica, server, "A stroke of 50 runs");

  server.undo().value();
  same &= catch_up(replica, server, "Its undo");

  replica.apply(berm::Raise{{.path = {{500, 500}}}, 3}).value();
  const berm::Brush brush{.path = {{30, 30}}};
  server.apply(berm::Paint{brush, "rock"}).value();
  same &= catch_up(replica, server, "Paint, after the replica drifted");

  std::cout << (same ? "The hashes agreed every time\n" : "The hashes differ\n");
  return same ? 0 : 1;
}
