#pragma once

#include <deque>
#include <string>
#include <string_view>

#include <cpl_conv.h>
#include <cpl_error.h>

#include <berm/result.hpp>

namespace berm {

/// While one lives, GDAL prints nothing on this thread, writes no side files, and makes no network
/// request. A host's own use of GDAL is as it was afterwards.
class GdalScope {
 public:
  GdalScope();
  GdalScope(const GdalScope&) = delete;
  GdalScope& operator=(const GdalScope&) = delete;
  ~GdalScope();

  /// Sets one more of GDAL's options, until the scope ends.
  void set(const char* option, const char* value);

 private:
  CPLErrorHandlerPusher quiet_{CPLQuietErrorHandler};
  std::deque<CPLConfigOptionSetter> options_;
  int had_grid_downloads_ = 0;
};

/// `what`, followed by GDAL's last message, if it has one, on one line.
Error gdal_error(std::string_view what, ErrorCode code = ErrorCode::bad_input);

}  // namespace berm
