#include "formats/gdal/scope.hpp"

#include <algorithm>
#include <cerrno>
#include <mutex>

#include <cpl_http.h>
#include <gdal.h>
#include <ogr_srs_api.h>

#include "base/try.hpp"

namespace berm {
namespace {

CPLHTTPResult* refuse_request(const char* /*url*/, CSLConstList /*options*/,
                              GDALProgressFunc /*progress*/, void* /*progress_data*/,
                              CPLHTTPFetchWriteFunc /*write*/, void* /*write_data*/,
                              void* /*data*/) {
  auto* result = static_cast<CPLHTTPResult*>(CPLCalloc(1, sizeof(CPLHTTPResult)));
  result->nStatus = 1;
  result->pszErrBuf = CPLStrdup("Berm reads local files only");
  return result;
}

}  // namespace

GdalScope::GdalScope() : had_grid_downloads_(OSRGetPROJEnableNetwork()) {
  static std::once_flag registered;
  std::call_once(registered, GDALAllRegister);
  // An earlier failure on this thread must not be given as the cause of a new one.
  CPLErrorReset();
  errno = 0;

  CPLHTTPPushFetchCallback(refuse_request, nullptr);
  if (had_grid_downloads_ != 0) OSRSetPROJEnableNetwork(0);
  // No address has this name or this extension, so /vsicurl/ and its kin refuse them all.
  set("CPL_VSIL_CURL_ALLOWED_FILENAME", "none");
  set("CPL_VSIL_CURL_ALLOWED_EXTENSIONS", ".no-network");
  set("GDAL_VRT_ENABLE_PYTHON", "NO");
  set("CPL_VSIL_GZIP_WRITE_PROPERTIES", "NO");
  set("GDAL_ERROR_ON_LIBJPEG_WARNING", "TRUE");
  set("AAIGRID_DATATYPE", "Float64");
  set("GTIFF_REPORT_COMPD_CS", "YES");
}

GdalScope::~GdalScope() {
  while (!options_.empty()) options_.pop_back();
  if (had_grid_downloads_ != 0) OSRSetPROJEnableNetwork(1);
  CPLHTTPPopFetchCallback();
}

void GdalScope::set(const char* option, const char* value) {
  options_.emplace_back(option, value, false);
}

Error gdal_error(std::string_view what, ErrorCode code) {
  std::string detail = CPLGetLastErrorMsg();
  std::ranges::replace(detail, '\n', ' ');
  while (detail.ends_with(' ') || detail.ends_with('.')) detail.pop_back();
  CPLErrorReset();
  return detail.empty() ? Error{std::string(what), code} : fail(code, "{} ({})", what, detail);
}

}  // namespace berm
