// Mending a replica that has drifted, and a file that is damaged.

#include <berm/repair.hpp>

#include "boundary.hpp"

struct berm_repair {
  berm::Repair search;
};

namespace berm::c {
namespace {

void lend_lines(const std::vector<std::string>& lines, berm_take_text take, void* user) {
  for (const std::string& line : lines) take(user, line.c_str());
}

}  // namespace
}  // namespace berm::c

using namespace berm;
using namespace berm::c;

berm_status berm_repair_create(const berm_snapshot* replica, berm_repair** repair) {
  return guarded([&] {
    need(repair, "the place for the repair") = nullptr;
    *repair = new berm_repair{Repair(ground_of(replica))};
  });
}

berm_status berm_repair_done(const berm_repair* repair, bool* done) {
  return guarded(
      [&] { need(done, "the place for the answer") = need(repair, "the repair").search.done(); });
}

berm_status berm_repair_question(const berm_repair* repair, berm_take_bytes take, void* user) {
  return guarded([&] { lend(need(repair, "the repair").search.question(), take, user); });
}

berm_status berm_repair_answer(const berm_snapshot* source, const uint8_t* question, size_t count,
                               berm_take_bytes take, void* user) {
  return guarded([&] {
    lend(value_of(Repair::answer(ground_of(source), bytes_of(question, count))), take, user);
  });
}

berm_status berm_repair_take(berm_repair* repair, const uint8_t* answer, size_t count) {
  return guarded(
      [&] { value_of(need(repair, "the repair").search.take(bytes_of(answer, count))); });
}

berm_status berm_repair_patch(const berm_repair* repair, berm_take_bytes take, void* user) {
  return guarded([&] { lend(value_of(need(repair, "the repair").search.patch()), take, user); });
}

void berm_repair_destroy(berm_repair* repair) { delete repair; }

berm_status berm_file_check(const char* file, berm_take_text take_damage, void* user) {
  return guarded([&] {
    need(take_damage, "the callback");
    lend_lines(value_of(World::check(path_of(file), current_progress())).damage, take_damage, user);
  });
}

berm_status berm_file_salvage(const char* damaged, const char* copy, bool replace,
                              berm_take_text take_lost, void* user) {
  return guarded([&] {
    need(take_lost, "the callback");
    lend_lines(
        value_of(World::salvage(path_of(damaged), path_of(copy), {replace, current_progress()}))
            .lost,
        take_lost, user);
  });
}
