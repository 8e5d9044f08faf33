#include "store/reach.hpp"

#include <algorithm>

#include <berm/limits.hpp>

#include "base/hash.hpp"
#include "base/units.hpp"

namespace berm {
namespace {

constexpr std::size_t most_boxes = 1024;

bool boxes_overlap(const BoxSet::Box& a, const BoxSet::Box& b) {
  for (std::size_t axis = 0; axis < 3; ++axis) {
    if (a.max[axis] <= b.min[axis] || b.max[axis] <= a.min[axis]) return false;
  }
  return true;
}

}  // namespace

BoxSet::Box BoxSet::snapped(Box box) const {
  for (std::size_t axis = 0; axis < 3; ++axis) {
    box.min[axis] = box.min[axis] >> coarseness_ << coarseness_;
    box.max[axis] = (((box.max[axis] - 1) >> coarseness_) + 1) << coarseness_;
  }
  return box;
}

void BoxSet::add(const Box& box) {
  if (const Box own = snapped(box); boxes_.empty() || boxes_.back() != own) boxes_.push_back(own);
  if (boxes_.size() <= most_boxes) return;
  for (;; ++coarseness_) {
    for (Box& each : boxes_) each = snapped(each);
    std::ranges::sort(boxes_);
    boxes_.erase(std::ranges::unique(boxes_).begin(), boxes_.end());
    if (boxes_.size() <= most_boxes * 3 / 4) return;
  }
}

void BoxSet::add(const BoxSet& other) {
  for (const Box& box : other.boxes_) add(box);
}

bool BoxSet::overlaps(const BoxSet& other) const {
  return std::ranges::find_first_of(boxes_, other.boxes_, boxes_overlap) != boxes_.end();
}

void BoxSet::write(ByteWriter& out) const {
  out.put_count(boxes_.size());
  Box last;
  for (const Box& box : boxes_) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      out.put_signed(box.min[axis] - last.min[axis]);
      out.put_count(box.max[axis] - box.min[axis]);
    }
    last = box;
  }
}

BoxSet BoxSet::read(ByteReader& in) {
  BoxSet set;
  const std::size_t count = in.get_size();
  if (count > most_boxes) in.reject();
  const auto within_bounds = [](std::int64_t number) {
    constexpr std::int64_t furthest = std::int64_t{1} << 40U;
    return std::clamp(number, -furthest, furthest);
  };
  for (Box box; !in.failed() && set.boxes_.size() < count; set.boxes_.push_back(box)) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      box.min[axis] += within_bounds(in.get_signed());
      box.max[axis] = box.min[axis] + within_bounds(static_cast<std::int64_t>(in.get_count()));
    }
  }
  return set;
}

void Reach::add(const Area& area) {
  const auto metres = [](double at) {
    return floor_to_int(std::clamp(at, -2 * limits::coordinate, 2 * limits::coordinate));
  };
  ground_.add({{metres(area.min.x), metres(area.min.y), 0},
               {metres(area.max.x) + 1, metres(area.max.y) + 1, 1}});
}

void Reach::add_blocks(BlockIndex min, BlockIndex max) {
  constexpr std::int64_t one = 1;
  blocks_.add({{min.i, min.j, min.k}, {max.i + one, max.j + one, max.k + one}});
}

void Reach::note(Subject subject, std::string_view name, std::uint8_t roles) {
  roles_[hash_of(std::as_bytes(std::span(name)), static_cast<std::uint64_t>(subject)).low] |= roles;
}

void Reach::use(Subject subject, std::string_view name) { note(subject, name, used); }
void Reach::change(Subject subject, std::string_view name) { note(subject, name, changed); }
void Reach::use_and_change(Subject subject, std::string_view name) {
  note(subject, name, used | changed);
}

void Reach::add_stack_edit(const StackEdit& edit) {
  if (edit.removed != edit.added) change(Subject::stack_order);
  StackEdit* last = stack_edits_.empty() ? nullptr : &stack_edits_.back();
  if (last != nullptr && last->removed + edit.removed == 0 &&
      last->index + last->added == edit.index) {
    last->added += edit.added;
  } else {
    stack_edits_.push_back(edit);
  }
}

void Reach::add(const Reach& later) {
  ground_.add(later.ground_);
  blocks_.add(later.blocks_);
  for (const auto& [key, roles] : later.roles_) roles_[key] |= roles;
  for (const StackEdit& edit : later.stack_edits_) add_stack_edit(edit);
}

Reach Reach::of_revert() const {
  Reach reach = *this;
  reach.stack_edits_.clear();
  // To revert the revert is to make the step again, which needs all that it used.
  for (auto& [key, roles] : reach.roles_) {
    if ((roles & used) != 0) roles |= restored;
  }
  return reach;
}

bool Reach::is_overlapped_by(const Reach& later) const {
  const auto is_shared = [&](const auto& entry) {
    const auto own = roles_.find(entry.first);
    return own != roles_.end() &&
           (((own->second & changed) != 0 && (entry.second & used) != 0) ||
            ((own->second & restored) != 0 && (entry.second & changed) != 0));
  };
  return std::ranges::any_of(later.roles_, is_shared) || ground_.overlaps(later.ground_) ||
         blocks_.overlaps(later.blocks_);
}

bool Reach::changes_lists() const {
  return std::ranges::any_of(roles_,
                             [](const auto& entry) { return (entry.second & changed) != 0; });
}

Bytes Reach::encoded() const {
  ByteWriter out;
  ground_.write(out);
  blocks_.write(out);
  out.put_count(roles_.size());
  for (const auto& [key, roles] : roles_) out.put(key, roles);
  for (const auto& [index, removed, added] : stack_edits_) {
    for (const std::uint64_t count : {index, removed, added}) out.put_count(count);
  }
  return out.bytes();
}

std::optional<Reach> Reach::decode(std::span<const std::byte> bytes) {
  ByteReader in(bytes);
  Reach reach;
  reach.ground_ = BoxSet::read(in);
  reach.blocks_ = BoxSet::read(in);
  for (std::size_t left = in.get_size(); left > 0; --left) {
    const auto key = in.get<std::uint64_t>();
    reach.roles_[key] = in.get<std::uint8_t>();
  }
  while (!in.at_end()) {
    const StackEdit edit{in.get_count(), in.get_count(), in.get_count()};
    // Each feature that it adds or removes has its name among the roles.
    if (std::max(edit.removed, edit.added) > reach.roles_.size()) in.reject();
    reach.stack_edits_.push_back(edit);
  }
  return in.complete() ? std::optional(std::move(reach)) : std::nullopt;
}

}  // namespace berm
