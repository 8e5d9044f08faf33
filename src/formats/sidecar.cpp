#include "formats/sidecar.hpp"

#include "formats/text/json.hpp"

namespace berm {
namespace {

constexpr std::string_view format_name = "berm-heightmap";

}  // namespace

std::string format_sidecar(const Sidecar& sidecar) {
  using Ordered = nlohmann::ordered_json;
  Ordered json{{"format", format_name},
               {"width", sidecar.width},
               {"height", sidecar.height},
               {"z_scale", sidecar.z_scale},
               {"z_offset", sidecar.z_offset},
               {"nodata", sidecar.nodata ? Ordered(*sidecar.nodata) : Ordered()},
               {"spacing", sidecar.spacing},
               {"origin", sidecar.origin},
               {"crs", sidecar.crs.empty() ? Ordered() : Ordered(sidecar.crs)}};
  if (sidecar.is_south_first) json["south_first"] = true;
  return json.dump(2, ' ', false, Ordered::error_handler_t::replace) + '\n';
}

Result<std::optional<Sidecar>> parse_sidecar(std::string_view json) {
  if (json.find(format_name) == std::string_view::npos) return std::nullopt;
  const Result<Json> document = parse_json(json);
  BERM_TRY(document);
  if (!document->is_object()) return must_be(*document, "an object");
  Sidecar sidecar;
  Fields fields(*document);
  fields.find("format");
  fields.required("width", sidecar.width);
  fields.required("height", sidecar.height);
  fields.required("z_scale", sidecar.z_scale);
  fields.required("z_offset", sidecar.z_offset);
  fields.optional("nodata", sidecar.nodata);
  fields.optional("spacing", sidecar.spacing);
  fields.optional("origin", sidecar.origin);
  fields.optional("south_first", sidecar.is_south_first);
  std::optional<std::string> crs;
  fields.optional("crs", crs);
  sidecar.crs = crs.value_or("");
  BERM_TRY(fields.finish());
  return sidecar;
}

}  // namespace berm
