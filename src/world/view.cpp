#include "world/view.hpp"

#include "world/surfaces.hpp"

namespace berm {

void Residency::note(const Error& error) {
  {
    const std::scoped_lock lock(mutex_);
    if (!status_) return;
    status_ = error;
  }
  if (host_.log) host_.log(error.message);
}

Result<void> Residency::status() const {
  const std::scoped_lock lock(mutex_);
  return status_;
}

Snapshot View::make(std::shared_ptr<Residency> residency, std::shared_ptr<const State> state,
                    Surface surface) {
  return Snapshot(std::make_shared<const View>(std::move(residency), std::move(state), surface));
}

View::View(std::shared_ptr<Residency> residency, std::shared_ptr<const State> state,
           Surface surface)
    : residency_(std::move(residency)),
      state_(std::move(state)),
      source_(make_surface(state_->content, surface)),
      resident_(state_->content.grid, *source_, residency_->cache()) {}

}  // namespace berm
