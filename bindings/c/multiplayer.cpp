#include <berm/text.hpp>

#include "boundary.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): the header names it.
struct berm_prediction {
  std::shared_ptr<berm::World> replica;
  berm::Prediction prediction;
};

using namespace berm;
using namespace berm::c;

berm_status berm_edits_encode(const berm_edits* edits, berm_take_bytes take, void* user) {
  return guarded([&] { lend(encode_edits(edits_of(edits)), take, user); });
}

berm_status berm_edits_add_encoded(berm_edits* edits, const uint8_t* bytes, size_t count,
                                   size_t max_bytes) {
  return guarded([&] {
    std::vector<Edit>& all = need(edits, "the list of edits").edits;
    std::ranges::move(
        value_of(decode_edits(bytes_of(bytes, count),
                              max_bytes > 0 ? max_bytes : limits::decoded_edit_bytes)),
        std::back_inserter(all));
  });
}

berm_status berm_edits_list(const berm_edits* edits, berm_take_text take, void* user) {
  return guarded([&] {
    const auto& give = need(take, "the callback");
    for (const Edit& edit : edits_of(edits)) {
      const Result<std::string> json = format_edit(edit);
      give(user, json ? json->c_str() : nullptr);
    }
  });
}

berm_status berm_prediction_create(berm_world* replica, uint64_t sequence,
                                   berm_prediction** prediction) {
  return guarded([&] {
    need(prediction, "the place for the prediction") = nullptr;
    Prediction own(world_of(replica), sequence);
    *prediction = new berm_prediction{replica->world, std::move(own)};
  });
}

berm_status berm_prediction_add(berm_prediction* prediction, const berm_edits* edits,
                                const berm_apply_settings* settings, uint64_t* ticket) {
  return guarded([&] {
    std::uint64_t& given = need(ticket, "the place for the ticket");
    given = value_of(need(prediction, "the prediction")
                         .prediction.add(edits_of(edits), apply_settings_of(settings)));
  });
}

berm_status berm_prediction_take_patch(berm_prediction* prediction, const uint8_t* patch,
                                       size_t count, uint64_t answered) {
  return guarded([&] {
    value_of(
        need(prediction, "the prediction").prediction.take_patch(bytes_of(patch, count), answered));
  });
}

berm_status berm_prediction_snapshot(const berm_prediction* prediction, berm_snapshot** snapshot) {
  return make_snapshot(snapshot,
                       [&] { return need(prediction, "the prediction").prediction.snapshot(); });
}

berm_status berm_prediction_get_figures(const berm_prediction* prediction,
                                        berm_prediction_figures* figures) {
  return guarded([&] {
    const Prediction& own = need(prediction, "the prediction").prediction;
    write(figures, "the figures", {0, own.sequence(), own.pending(), own.waiting()});
  });
}

void berm_prediction_destroy(berm_prediction* prediction) { delete prediction; }
